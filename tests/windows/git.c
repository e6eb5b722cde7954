/* Stands in for Git for Windows: it has git_server.py run Linux's git, and relays the streams. */
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <winsock2.h>

static SOCKET server;

static void send_word(const char *word) { send(server, word, (int)strlen(word) + 1, 0); }

static int receive(void *bytes, int size) { return recv(server, bytes, size, MSG_WAITALL) == size; }

static DWORD WINAPI relay_input(void *unused) {
    char bytes[4096];
    int size;
    (void)unused;
    while ((size = _read(0, bytes, sizeof bytes)) > 0) send(server, bytes, size, 0);
    return (DWORD)shutdown(server, SD_SEND);
}

int main(int count, char **arguments) {
    static char bytes[1 << 16];
    struct { int stream, size; } frame;
    struct sockaddr_in address = {.sin_family = AF_INET};
    WSADATA unused;
    for (int stream = 0; stream < 3; ++stream) _setmode(stream, _O_BINARY);
    WSAStartup(MAKEWORD(2, 2), &unused);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address.sin_port = htons((u_short)atoi(getenv("SPVREG_GIT_PORT")));
    server = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(server, (struct sockaddr *)&address, sizeof address)) return 99;

    GetCurrentDirectoryA(sizeof bytes, bytes);
    send_word(bytes);
    for (int index = 1; index < count; ++index) send_word(arguments[index]);
    send_word("");
    CreateThread(NULL, 0, relay_input, NULL, 0, NULL);

    /* The last frame has no stream, and the exit code for its size. */
    while (receive(&frame, sizeof frame)) {
        if (frame.stream == 0) return frame.size;
        for (int done = 0, size; done < frame.size; done += size) {
            if ((size = recv(server, bytes, frame.size - done, 0)) <= 0) return 99;
            _write(frame.stream, bytes, (unsigned)size);
        }
    }
    return 99;
}
