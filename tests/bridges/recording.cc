// Records a game through the cxx bridge while another thread takes the text, and asks why.

#include <array>
#include <cstdio>
#include <string>
#include <string_view>
#include <thread>

#include "horde.h"
#include "zopt_bridge.h"

namespace {

constexpr int RECORDED_FRAMES = 200;

std::string read_to_end(const zopt::Recording &recording) {
    std::string text;
    std::array<uint8_t, 100> bytes{};
    for (ZoptRecordingRead read{}; read.is_finished == 0; std::this_thread::yield()) {
        CHECK(recording.read({bytes.data(), bytes.size()}, read));
        text.append(bytes.begin(), bytes.begin() + read.bytes);
    }
    return text;
}

size_t count(std::string_view text, std::string_view part) {
    size_t found = 0;
    for (size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
        found++;
    }
    return found;
}

void name_all(const zopt::Graph &graph) {
    constexpr std::string_view name = "Ann";
    ZoptHandle unnamed = 0;
    size_t taken = 0;
    while (graph.take_unnamed({&unnamed, 1}, taken) == ZoptStatus_OK && taken == 1) {
        CHECK(graph.set_name(unnamed, {name.data(), name.size()}));
    }
}

void run_frame(const zopt::Graph &graph, ZoptHandle connection) {
    const ZoptViewer viewer{{0, 0, 0}, {1, 0, 0}, 90};
    ZoptGathered gathered{};
    name_all(graph);
    CHECK(graph.begin_frame(1.0 / 30));
    CHECK(graph.gather(connection, {&viewer, 1}, {}, {}, gathered));
}

}  // namespace

int main() {
    ZoptStatus status = ZoptStatus_OK;
    const auto registry = zopt::new_registry(status);
    const auto graph = zopt::new_graph(*registry, {}, status);
    ZoptHandle connection = 0;
    ZoptActorState zombie{0, {16000, 0, 0}, {0, 0, 0}, 0, 0};
    CHECK(registry->issue(connection));
    CHECK(registry->issue(zombie.actor));
    CHECK(graph->add_connection(connection));
    CHECK(graph->add_actor(zombie, {}));

    const auto recording = zopt::new_recording(*graph, ZoptRecordingKind_FROM_NOW, status);
    CHECK(status);
    std::string text;
    std::thread writer([&] { text = read_to_end(*recording); });
    CHECK(graph->ask_why(connection, zombie.actor));
    for (int frame = 0; frame < RECORDED_FRAMES; frame++) {
        run_frame(*graph, connection);
    }
    std::array<uint8_t, 36> words{};
    ZoptAnswer answer{};
    CHECK(graph->take_answer({words.data(), words.size()}, answer));
    // A graph that fails still hands over its last frame.
    CHECK(graph->abandon());
    writer.join();

    std::printf("%zu gathers, %zu names, %zu end\n", count(text, ",gather,"), count(text, "name=Ann"),
                count(text, ",end,"));
    std::printf("%u %s\n", answer.reason, std::string(words.begin(), words.begin() + answer.text_bytes).c_str());
}
