#include "web/http/http.h"

#include <arpa/inet.h>
#include <glib.h>
#include <microhttpd.h>
#include <string.h>
#include <sys/random.h>

#include "base/array.h"

enum { TOKEN_BYTES = 16, MOST_CONNECTIONS = 64, IDLE_SECONDS = 60 };

struct HttpServer {
    struct MHD_Daemon *daemon;
    HttpHandler handler;
    void *context;
    unsigned port;
    char token[2 * TOKEN_BYTES + 1];
    char *address;
};

struct HttpRequest {
    struct MHD_Connection *connection;
    const char *path;
    bool is_post;
    Buffer body;
};

static const char *const HEADERS[][2] = {
    { "Cache-Control", "no-store" },
    { "Content-Security-Policy",
      "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'; "
      "connect-src 'self'; frame-ancestors 'none'" },
    { "Referrer-Policy", "same-origin" },
    { "X-Content-Type-Options", "nosniff" },
};

static enum MHD_Result send_reply(struct MHD_Connection *connection, HttpReply reply)
{
    struct MHD_Response *response =
        reply.body.failed
            ? NULL
            : MHD_create_response_from_buffer(reply.body.size, reply.body.data, MHD_RESPMEM_MUST_COPY);
    buffer_free(&reply.body);
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, "Content-Type", reply.type);
    for (size_t i = 0; i < COUNT_OF(HEADERS); i++)
        MHD_add_response_header(response, HEADERS[i][0], HEADERS[i][1]);
    enum MHD_Result result = MHD_queue_response(connection, reply.status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned status, const char *reason)
{
    HttpReply reply = { status, .type = "text/plain; charset=utf-8" };
    buffer_printf(&reply.body, "%s\n", reason);
    return send_reply(connection, reply);
}

static bool names_us(const HttpServer *server, const char *text, const char *scheme)
{
    g_autofree char *by_number = g_strdup_printf("%s127.0.0.1:%u", scheme, server->port);
    g_autofree char *by_name = g_strdup_printf("%slocalhost:%u", scheme, server->port);
    return text && (strcmp(text, by_number) == 0 || g_ascii_strcasecmp(text, by_name) == 0);
}

/* Takes as long wherever the first difference lies. */
static bool is_our_token(const HttpServer *server, const char *token)
{
    if (!token || strlen(token) != strlen(server->token))
        return false;
    int difference = 0;
    for (size_t i = 0; token[i]; i++)
        difference |= token[i] ^ server->token[i];
    return difference == 0;
}

static const char *header_of(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static enum MHD_Result admit(const HttpServer *server, struct MHD_Connection *connection, const char *method,
                             void **state)
{
    const char *origin = header_of(connection, "Origin");
    const char *length = header_of(connection, "Content-Length");
    if (!names_us(server, header_of(connection, "Host"), "") ||
        (origin && !names_us(server, origin, "http://")))
        return refuse(connection, MHD_HTTP_FORBIDDEN,
                      "Tengen answers only its own page, at the address that it printed.");
    if (!is_our_token(server, MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "token")))
        return refuse(connection, MHD_HTTP_FORBIDDEN,
                      "Open the whole address that tengen serve printed, with its token.");
    if (strcmp(method, "GET") != 0 && strcmp(method, "POST") != 0)
        return refuse(connection, MHD_HTTP_NOT_IMPLEMENTED, "Only GET and POST are answered.");
    if (header_of(connection, "Transfer-Encoding"))
        return refuse(connection, MHD_HTTP_LENGTH_REQUIRED, "A request must state its length.");
    if (length && g_ascii_strtoull(length, NULL, 10) > HTTP_MAX_BODY_BYTES)
        return refuse(connection, MHD_HTTP_CONTENT_TOO_LARGE, "A request or a file may have at most 32 MiB.");
    *state = g_new0(HttpRequest, 1);
    return MHD_YES;
}

/* Called when the headers have come, then with each part of the body, and then once more. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *data, size_t *size,
                                  void **state)
{
    (void)version;
    HttpServer *server = context;
    HttpRequest *request = *state;
    if (!request)
        return admit(server, connection, method, state);
    if (*size > 0) {
        buffer_append(&request->body, data, *size);
        *size = 0;
        return request->body.failed ? MHD_NO : MHD_YES;
    }
    *request = (HttpRequest){ connection, path, strcmp(method, "POST") == 0, request->body };
    return send_reply(connection, server->handler(server->context, request));
}

static void on_completion(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_RequestTerminationCode why)
{
    (void)context, (void)connection, (void)why;
    HttpRequest *request = g_steal_pointer(state);
    if (request)
        buffer_free(&request->body);
    g_free(request);
}

static bool make_token(HttpServer *server, Error *err)
{
    uint8_t bytes[TOKEN_BYTES];
    if (getrandom(bytes, sizeof bytes, 0) != (ssize_t)sizeof bytes)
        return error_errno(err, "cannot make a token");
    for (size_t i = 0; i < TOKEN_BYTES; i++)
        g_snprintf(server->token + 2 * i, 3, "%02x", bytes[i]);
    return true;
}

static bool listen_on(HttpServer *server, int port, Error *err)
{
    struct sockaddr_in loopback = { .sin_family = AF_INET,
                                    .sin_port = htons((uint16_t)port),
                                    .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
    // clang-format off
    server->daemon = MHD_start_daemon(MHD_USE_AUTO, (uint16_t)port, NULL, NULL, on_request, server,
        MHD_OPTION_SOCK_ADDR, &loopback,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
        MHD_OPTION_NOTIFY_COMPLETED, on_completion, NULL,
        MHD_OPTION_END);
    // clang-format on
    if (!server->daemon)
        return error_set(err, "cannot listen on port %d; is it in use? --port 0 takes any free one", port);
    server->port = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    server->address = g_strdup_printf("http://127.0.0.1:%u/?token=%s", server->port, server->token);
    return true;
}

HttpServer *http_open(int port, HttpHandler handler, void *context, Error *err)
{
    HttpServer *server = g_new0(HttpServer, 1);
    *server = (HttpServer){ .handler = handler, .context = context };
    if (!make_token(server, err) || !listen_on(server, port, err))
        g_clear_pointer(&server, http_close);
    return server;
}

void http_close(HttpServer *server)
{
    if (!server)
        return;
    g_clear_pointer(&server->daemon, MHD_stop_daemon);
    g_free(server->address);
    g_free(server);
}

const char *http_address(const HttpServer *server)
{
    return server->address;
}

void http_work(HttpServer *server, int milliseconds)
{
    MHD_run_wait(server->daemon, milliseconds);
}

bool http_is_post(const HttpRequest *request)
{
    return request->is_post;
}

const char *http_path(const HttpRequest *request)
{
    return request->path;
}

const char *http_query(const HttpRequest *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
}

const Buffer *http_body(const HttpRequest *request)
{
    return &request->body;
}
