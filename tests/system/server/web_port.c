// A real daemon's web port, with bots.
#include <math.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "yard.h"

#define WEB "--web", "127.0.0.1:0"

static unsigned web_port(test_daemon *daemon) {
    const char *port = test_await_log(&daemon->process, "the web port is at http://127.0.0.1:");
    return (unsigned)strtoul(port, NULL, 10);
}

typedef struct url {
    char text[64];
} url;

static url page_of(test_daemon *daemon) {
    url page;
    snprintf(page.text, sizeof page.text, "http://127.0.0.1:%u/", web_port(daemon));
    return page;
}

TEST(bots_of_every_kind_share_a_world_and_its_password) {
    test_daemon daemon = test_start_daemon(yard(), WEB, "--password=sesame");
    url page = page_of(&daemon);
    test_process refused = test_run("orrery-bots", page.text, "--count=1");
    assert_status(refused, 1);
    assert_contains(test_errors(&refused), "password");

    test_process bots[] = {
        test_start("orrery-bots", daemon.address, "--password=sesame", "--count=1"),
        test_start("orrery-bots", page.text, "--password=sesame", "--count=3", "--full"),
        test_start("orrery-bots", page.text, "--password=sesame", "--count=1", "--no-webrtc"),
        test_start("orrery-bots", page.text, "--password=sesame", "--count=1", "--loss=100"),
    };
    test_await_status(&daemon, "clients", 6, 6);
    test_await_status(&daemon, "connections_webrtc", 3, 3);
    assert_contains(test_get(&daemon, "/metrics", NULL), "orrery_connections{medium=\"enet\"} 1\n");
    double sent = test_number(test_json(test_get(&daemon, "/status", NULL)), "snapshots_sent");
    test_await_status(&daemon, "snapshots_sent", sent + 6 * 20, INFINITY);
    for (size_t i = 0; i < sizeof bots / sizeof *bots; i++) {
        test_stop(&bots[i], SIGINT);
        assert_status(bots[i], 0);
    }
    test_await_status(&daemon, "clients", 0, 0);
    ck_assert_int_eq(test_stop(&daemon.process, SIGTERM), 0);
}

TEST(a_web_player_travels_only_with_a_web_address) {
    const char *key = test_file("key", "0123456789abcdef0123456789abcdef");
    const char *store = test_path("store.sqlite");
    test_daemon there = test_start_daemon(yard(), WEB, "--travel-key", key, "--store", store);
    char logic[512];
    snprintf(logic, sizeof logic,
             "function on.player_joined(p)\n"
             "  print(pcall(p.travel, p, {to = ':1', web = 'ftp://a'}))\n"
             "  p:travel({to = '%s'}, function(_, problem)\n"
             "    print(problem) p:travel {to = '%s', web = ':%u'}\n"
             "  end)\n"
             "end\n",
             there.address, there.address, web_port(&there));
    test_file("lobby.lua", logic);
    test_daemon here = test_start_daemon(test_file("lobby.yaml", "logic: lobby.lua\n" YARD), WEB,
                                         "--travel-key", key, "--store", store);
    test_start("orrery-bots", page_of(&here).text, "--count=1");
    test_await_log(&here.process, "an http or https URL");
    test_await_log(&here.process, "the journey has no \"web\"");
    test_await_log(&there.process, "bot-1 joined");
    test_await_status(&there, "connections_webrtc", 1, 1);
}

// nginx cannot pick a port. The kernel gives this one to nobody else while the socket is open, but
// lets nginx bind it too, since neither listens yet.
static unsigned reserve_port(void) {
    struct sockaddr_in local = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int holder = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    ck_assert(setsockopt(holder, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
              bind(holder, (struct sockaddr *)&local, sizeof local) == 0 &&
              getsockname(holder, (struct sockaddr *)&local, &(socklen_t){sizeof local}) == 0);
    return ntohs(local.sin_port);
}

static void start_the_manuals_proxy(unsigned port, unsigned daemon_port) {
    char script[1024];
    snprintf(
        script, sizeof script,
        "cd \"$0\" && { echo 'daemon off; master_process off; pid pid; events {} http {'\n"
        "for kind in client_body proxy fastcgi uwsgi scgi; do\n"
        "    echo \"${kind}_temp_path $kind;\"\n"
        "done\n"
        "echo 'access_log off;'\n"
        "sed -n '/^```nginx/,/^```$/{/```/d; s/443/127.0.0.1:%u/; s/7442/%u/; s,/etc/ssl/,,; p}' "
        "\"$1\"/docs/reference/web-port.md\n"
        "echo '}'; } >nginx.conf && exec /usr/sbin/nginx -e stderr -p \"$0\" -c nginx.conf",
        port, daemon_port);
    test_start("sh", "-c", script, test_path(""), SOURCE_DIR);
}

TEST(the_manuals_nginx_passes_on_the_page_and_its_connections) {
    test_file("index.html", "<title>the page</title>");
    test_daemon daemon = test_start_daemon(yard(), WEB, "--web-files", test_path(""));
    test_process signing =
        test_run("openssl", "req", "-x509", "-newkey", "rsa:2048", "-noenc", "-subj", "/CN=test",
                 "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", test_path("game.key"), "-out",
                 test_path("game.crt"));
    assert_status(signing, 0);
    setenv("CURL_CA_BUNDLE", test_path("game.crt"), true);
    unsigned port = reserve_port();
    start_the_manuals_proxy(port, web_port(&daemon));

    url page;
    snprintf(page.text, sizeof page.text, "https://127.0.0.1:%u/play/", port);
    test_process curl =
        test_run("curl", "-sS", "--noproxy", "*", "--retry-connrefused", "--retry", "5", page.text);
    assert_status(curl, 0);
    ck_assert_str_eq(test_output(&curl), "<title>the page</title>");
    test_process bots = test_start("orrery-bots", page.text, "--count=2", "--full");
    test_await_status(&daemon, "connections_webrtc", 2, 2);
    test_stop(&bots, SIGINT);
    assert_status(bots, 0);
}
