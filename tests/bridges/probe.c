// Prints a hash of what is decided for a restless horde, to compare vector widths and platforms. Unlike horde.c's, its
// positions, speeds and views are fractions, so a platform that rounded differently would show it.
//
// Usage: probe widest|narrow|plain

#include "horde.h"

enum { CROWD = 1000, WATCHERS = 4 };

bool neighbour_catches_a_panic(void);

static ZoptActorState states[CROWD];
static ZoptObserver watchers[WATCHERS];
static ZoptHandle connections[WATCHERS];
static ZoptStreamDecoder *decoder;
static uint64_t shown_states;

// From -1 to 1. The C library's rand differs between platforms.
static double wobble(void) {
    static uint64_t seed = 1;
    seed = seed * UINT64_C(6364136223846793005) + 1;
    return (double)(seed >> 11) / (double)(UINT64_C(1) << 52) - 1;
}

static void move(int frame) {
    for (int axis = 0; axis < 2; ++axis) {
        for (ZoptActorState *state = states; state < states + CROWD; ++state) {
            state->velocity_cm_s[axis] += (float)(wobble() * 40);
            state->position_cm[axis] += frame == 0 ? 7e6 + wobble() * 14000 : state->velocity_cm_s[axis] * FRAME_S;
            state->yaw_degrees += (float)(wobble() * 4);
        }
        for (ZoptObserver *watcher = watchers; watcher < watchers + WATCHERS; ++watcher) {
            watcher->view.position_cm[axis] += frame == 0 ? 7e6 + wobble() * 9000 : 25 + wobble() * 10;
            watcher->view.direction[axis] += (float)(wobble() * 0.3);
            watcher->view.fov_degrees = (float)(80 + wobble() * 20);
            watcher->kind = (watcher - watchers) % 2 == 0 ? ZoptObserverKind_ANCHOR : ZoptObserverKind_REMOTE_CAMERA;
        }
    }
}

static void manage(const ZoptManager *manager, const ZoptGraph *graph) {
    static ZoptZombieStatus changes[CROWD];
    static ZoptRateChange rates[CROWD];
    size_t count;
    CHECK(zopt_manager_move_actors(manager, states, CROWD));
    CHECK(zopt_manager_update(manager, FRAME_S, watchers, WATCHERS));
    CHECK(zopt_manager_take_changes(manager, changes, CROWD, &count));
    for (size_t i = 0; i < count; ++i) {
        tally_add(changes[i].actor, changes[i].rank << 8 | changes[i].grade << 4 | changes[i].lod);
    }
    CHECK(zopt_manager_take_rates(manager, rates, CROWD, &count));
    CHECK(zopt_graph_set_rates(graph, rates, count));
}

// The first watcher takes the movement stream, and loses every seventh frame of it. A server and its clients may be on
// different platforms, so both the bytes and what they decode to are hashed.
static void stream(const ZoptGraph *graph, int frame) {
    static uint8_t bytes[8 * ZoptStreamed_MAX_MESSAGE_BYTES];
    static ZoptActorState shown[CROWD];
    uint32_t lengths[8];
    ZoptStreamed streamed;
    size_t count;
    double render_time_s;
    CHECK(zopt_graph_write_stream(graph, connections[0], bytes, sizeof bytes, lengths, 8, &streamed));
    for (uint32_t i = 0; i < streamed.bytes; ++i) {
        tally_add(ZoptHandle_NULL, bytes[i]);
    }
    for (uint32_t i = 0, start = 0; i < streamed.messages && frame % 7 != 0; start += lengths[i++]) {
        CHECK(zopt_stream_decoder_receive(decoder, bytes + start, lengths[i], frame * FRAME_S));
    }
    CHECK(zopt_stream_decoder_acknowledge(decoder, bytes, sizeof bytes, &count));
    if (count > 0) {
        CHECK(zopt_graph_acknowledge(graph, connections[0], bytes, count));
    }
    CHECK(zopt_stream_decoder_render_time_s(decoder, frame * FRAME_S, &render_time_s));
    CHECK(zopt_stream_decoder_show(decoder, render_time_s, shown, CROWD, &count));
    for (size_t i = 0; i < count; ++i) {
        tally_add(shown[i].actor, (uint32_t)(int64_t)((shown[i].position_cm[0] + shown[i].position_cm[1]) * 1e6));
    }
    shown_states += count;
}

static void replicate(const ZoptGraph *graph, int frame) {
    static ZoptDueActor sends[CROWD];
    static ZoptLeave leaves[CROWD];
    static ZoptOutcome outcomes[CROWD];
    CHECK(zopt_graph_move_actors(graph, states, CROWD));
    CHECK(zopt_graph_begin_frame(graph, FRAME_S));
    for (int watcher = 0; watcher < WATCHERS; ++watcher) {
        ZoptGathered gathered;
        CHECK(zopt_graph_gather(graph, connections[watcher], &watchers[watcher].view, 1, sends, CROWD, leaves, CROWD,
                                &gathered));
        for (uint32_t i = 0; i < gathered.leaves; ++i) {
            tally_add(leaves[i].actor, leaves[i].reason);
        }
        for (uint32_t i = 0; i < gathered.sends; ++i) {
            tally_add(sends[i].actor, sends[i].flags);
            outcomes[i] = (ZoptOutcome){ZoptDelivery_SENT, 24};
        }
        CHECK(zopt_graph_report(graph, connections[watcher], outcomes, gathered.sends));
        if (watcher == 0) {
            stream(graph, frame);
        }
        tally.sends += gathered.sends;
        tally.leaves += gathered.leaves;
    }
}

static void run(const char *policy, const char *width) {
    char settings[160];
    snprintf(settings, sizeof settings,
             "stream.enabled = true\ngraph.max_sends_per_frame = 80\ngraph.policy = '%s'\ncpu.vector_width = '%s'",
             policy, width);
    ZoptRegistry *registry;
    ZoptManager *manager;
    ZoptGraph *graph;
    CHECK(zopt_registry_new(&registry));
    CHECK(zopt_manager_new(registry, settings, strlen(settings), ZoptNetMode_DEDICATED_SERVER, &manager));
    CHECK(zopt_graph_new(registry, settings, strlen(settings), &graph));
    CHECK(zopt_stream_decoder_new(settings, strlen(settings), &decoder));
    memset(states, 0, sizeof states);
    memset(watchers, 0, sizeof watchers);
    move(0);
    for (ZoptHandle *connection = connections; connection < connections + WATCHERS; ++connection) {
        CHECK(zopt_registry_issue(registry, connection));
        CHECK(zopt_graph_add_connection(graph, *connection));
    }
    CHECK(zopt_graph_set_streaming(graph, connections[0], ZoptStreaming_ACKNOWLEDGED));
    for (ZoptActorState *state = states; state < states + CROWD; ++state) {
        CHECK(zopt_registry_issue(registry, &state->actor));
        CHECK(zopt_manager_add_zombie(manager, state, &(ZoptZombieProfile){0}));
        CHECK(zopt_graph_add_actor(graph, state, &(ZoptPlacement){.traits = ZoptTraits_ZOMBIE | ZoptTraits_STREAMED}));
        CHECK(zopt_stream_decoder_watch(decoder, state->actor, ZoptStreamTime_UNKNOWN));
    }
    for (int frame = 1; frame <= FRAMES; ++frame) {
        move(frame);
        manage(manager, graph);
        replicate(graph, frame);
    }
    // This unwinds inside the library, which ends the process if the link has broken the catching of panics.
    CHECK(zopt_graph_abandon(graph));
    EXPECT(ZoptStatus_FAILED, zopt_graph_begin_frame(graph, FRAME_S));
    CHECK(zopt_stream_decoder_free(decoder));
    CHECK(zopt_graph_free(graph));
    CHECK(zopt_manager_free(manager));
    CHECK(zopt_registry_free(registry));
}

// A corner of rolling ground, far from the origin.
static ZoptLocation corner_at(int column, int row) {
    return (ZoptLocation){{7e6 + column * 301.7 + row * 40.3, -3e6 + row * 287.9, (column * 7 + row * row) % 5 * 23.1}};
}

static void tally_bits(const ZoptActorState *state) {
    uint32_t words[10];
    memcpy(words, state->position_cm, sizeof state->position_cm);
    memcpy(words + 6, state->velocity_cm_s, sizeof state->velocity_cm_s);
    memcpy(words + 9, &state->yaw_degrees, sizeof state->yaw_degrees);
    for (int word = 0; word < 10; ++word) {
        tally_add(state->actor, words[word]);
    }
}

// Presses a crowd between pillars after a target that wanders. Gives how many reached it.
static uint32_t walk_crowd(const char *width) {
    enum { SIDE = 12 };
    char settings[80];
    snprintf(settings, sizeof settings, "cpu.vector_width = '%s'", width);
    ZoptRegistry *registry;
    ZoptWalk *walk;
    CHECK(zopt_registry_new(&registry));
    CHECK(zopt_walk_new(registry, settings, strlen(settings), &walk));
    for (int tile = 0; tile < SIDE * SIDE; ++tile) {
        const int x = tile % SIDE, y = tile / SIDE;
        const ZoptLocation corners[] = {corner_at(x, y), corner_at(x + 1, y), corner_at(x + 1, y + 1),
                                        corner_at(x, y + 1)};
        if (tile % 7 != 3) {
            CHECK(zopt_walk_set_tile(walk, (uint64_t)tile, corners, 4, &(uint32_t){4}, 1, NULL, 0));
        }
    }
    ZoptLocation target = corner_at(SIDE / 2, SIDE / 2);
    for (int zombie = 0; zombie < CROWD; ++zombie) {
        ZoptActorState state = {0};
        for (int axis = 0; axis < 3; ++axis) {
            state.position_cm[axis] = target.position_cm[axis] + wobble() * (axis < 2 ? 1700 : 90);
        }
        CHECK(zopt_registry_issue(registry, &state.actor));
        CHECK(zopt_walk_add(walk, &state, &(ZoptWalkerBody){(float)(300 + wobble() * 200), 35, 90}));
    }
    for (int frame = 0; frame < FRAMES; ++frame) {
        size_t count;
        target.position_cm[frame % 2] += wobble() * 30;
        CHECK(zopt_walk_set_targets(walk, &target, 1));
        CHECK(zopt_walk_update(walk, FRAME_S, states, CROWD, &count));
        for (const ZoptActorState *state = states; state < states + count; ++state) {
            tally_bits(state);
        }
    }
    ZoptWalkStats stats;
    CHECK(zopt_walk_stats(walk, &stats));
    CHECK(zopt_walk_free(walk));
    CHECK(zopt_registry_free(registry));
    return stats.arrived;
}

int main(int argument_count, char **arguments) {
    if (argument_count != 2) {
        return 2;
    }
    run("graded", arguments[1]);
    run("adaptive", arguments[1]);
    if (walk_crowd(arguments[1]) < 5) {
        return 1;
    }
    printf("hash %016" PRIx64 ", %" PRIu64 " sends, %" PRIu64 " leaves\n", tally.hash, tally.sends, tally.leaves);
    return neighbour_catches_a_panic() && tally.sends > 20000 && tally.leaves > 100 && shown_states > 20000 ? 0 : 1;
}
