/* Runs a protocol session on a descriptor and a stream. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/machine.h"
#include "engine/protocol/line_reader.h"
#include "engine/protocol/session.h"
#include "engine/protocol/vocabulary.h"
#include "engine/protocol/words.h"

/* A manager that says END during a search wants silence. A script says it in the same breath as its
 * requests and wants them answered; each then gets less time than a manager waits for an exit. */
static const double SAME_BREATH = 0.1;
static const double SCRIPT_SEARCH = 0.3;
static const double TICK = 0.01;

enum { QUEUE_MAX = 1024 };

typedef struct {
    char *text;
    double received;
    bool is_stop;
} QueuedLine;

typedef struct {
    LineReader reader;
    Follows free_text;
    FILE *output;
    atomic_bool stop, silent, finished;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    QueuedLine queue[QUEUE_MAX];
    size_t pushed, popped;
    int stops_queued; /* a YXSTOP ends the searches that were asked for before it */
    double popped_at;
} Server;

/* A NULL `text` ends the input. */
static void push(Server *server, char *text, bool is_stop)
{
    pthread_mutex_lock(&server->lock);
    while (server->pushed - server->popped == QUEUE_MAX)
        pthread_cond_wait(&server->changed, &server->lock);
    server->queue[server->pushed++ % QUEUE_MAX] = (QueuedLine){ text, clock_wall(), is_stop };
    if (is_stop) {
        server->stops_queued++;
        server->stop = true;
    }
    pthread_cond_broadcast(&server->changed);
    pthread_mutex_unlock(&server->lock);
}

static QueuedLine pop(Server *server)
{
    pthread_mutex_lock(&server->lock);
    while (server->pushed == server->popped)
        pthread_cond_wait(&server->changed, &server->lock);
    QueuedLine line = server->queue[server->popped++ % QUEUE_MAX];
    server->stops_queued -= line.is_stop;
    server->stop = server->stops_queued > 0;
    server->popped_at = clock_wall();
    pthread_cond_broadcast(&server->changed);
    pthread_mutex_unlock(&server->lock);
    return line;
}

static void hurry_until_finished(Server *server)
{
    while (!server->finished) {
        pthread_mutex_lock(&server->lock);
        if (server->silent || clock_wall() - server->popped_at > SCRIPT_SEARCH)
            server->stop = true;
        pthread_mutex_unlock(&server->lock);
        clock_sleep(TICK);
    }
}

/* NULL at the end of the input, or out of memory. `*waited` is how long the line was in coming. */
static char *next_line(LineReader *reader, double *waited)
{
    LineStatus status = line_reader_next(reader, 0);
    double began = clock_wall();
    *waited = 0;
    while (status == LINE_NOT_YET) {
        status = line_reader_next(reader, -1);
        *waited = clock_wall() - began;
    }
    return status == LINE_READ ? strdup(reader->line) : NULL;
}

static void *read_input(void *context)
{
    Server *server = context;
    double waited = 0;
    for (char *line = NULL; (line = next_line(&server->reader, &waited));) {
        bool is_command = !protocol_is_free_text(&server->free_text, protocol_skip_blanks(line));
        if (is_command && protocol_is_end(line)) {
            free(line);
            break;
        }
        push(server, line, is_command && protocol_is_stop(line));
    }
    server->silent = waited > SAME_BREATH;
    push(server, NULL, false);
    hurry_until_finished(server);
    return NULL;
}

static void write_line(void *context, const char *line)
{
    Server *server = context;
    if (!server->silent && fprintf(server->output, "%s\n", line) > 0)
        (void)fflush(server->output);
}

bool protocol_serve(ProtocolHost host, int input, FILE *output, Error *err)
{
    Server server = { .reader.fd = input,
                      .output = output,
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .changed = PTHREAD_COND_INITIALIZER };
    pthread_t reader;
    if (pthread_create(&reader, NULL, read_input, &server) != 0)
        return error_set(err, "cannot start a thread to read the input");
    ProtocolSession *session =
        protocol_session_create(host, (ProtocolOutput){ write_line, &server, &server.stop });
    for (QueuedLine line = pop(&server); line.text; line = pop(&server)) {
        if (!server.silent)
            protocol_session_read_line(session, line.text, line.received);
        free(line.text);
    }
    protocol_session_destroy(session);
    server.finished = true;
    pthread_join(reader, NULL);
    return !ferror(output) || error_set(err, "cannot write the replies");
}
