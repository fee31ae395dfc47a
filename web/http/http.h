/* A web server for one user on this machine. It listens on loopback, and answers only requests that carry its
 * token, are addressed to it by number or as localhost, and come from no other site's page. It works on the
 * caller's thread. */
#ifndef TENGEN_WEB_HTTP_HTTP_H
#define TENGEN_WEB_HTTP_HTTP_H

#include "base/buffer.h"

enum { HTTP_MAX_BODY_BYTES = 32 << 20 };

typedef struct HttpServer HttpServer;
typedef struct HttpRequest HttpRequest;

typedef struct {
    unsigned status;
    const char *type;
    Buffer body;
} HttpReply;

typedef HttpReply (*HttpHandler)(void *context, const HttpRequest *request);

/* Port 0 takes any that is free. NULL on failure. */
HttpServer *http_open(int port, HttpHandler handler, void *context, Error *err);
void http_close(HttpServer *server); /* accepts NULL */

const char *http_address(const HttpServer *server); /* with the token */

/* Answers what has come, or waits this long for something to come. */
void http_work(HttpServer *server, int milliseconds);

bool http_is_post(const HttpRequest *request); /* or else it is a GET */
const char *http_path(const HttpRequest *request);
const char *http_query(const HttpRequest *request, const char *name); /* or NULL */
const Buffer *http_body(const HttpRequest *request);

#endif
