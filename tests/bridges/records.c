// Keeps two zombies as records over the C ABI: the near one gets an actor, and the far one is drawn, shot and dies.

#include <stdio.h>

#include "check.h"

#define FRAME_S (1.0 / 30)
#define KIND 7

typedef struct Game {
    ZoptCrowd *crowd;
    ZoptGraph *graph;
    ZoptStreamDecoder *decoder;
    ZoptCrowdView *view;
    ZoptHandle connection;
    double now_s;
} Game;

static const ZoptLocation PLAYER = {{0, 0, 90}};

static void serve(Game *game) {
    ZoptSwap swap;
    size_t swaps;
    CHECK(zopt_crowd_update(game->crowd, FRAME_S, &PLAYER, 1, &swap, 1, &swaps));
    if (swaps > 0) {
        const ZoptPlacement with_actor = {.class_id = KIND, .traits = ZoptTraits_ZOMBIE | ZoptTraits_STREAMED};
        CHECK(zopt_graph_set_placement(game->graph, swap.actor, &with_actor));
    }

    const ZoptViewer viewer = {.position_cm = {0, 0, 90}, .direction = {1, 0, 0}, .fov_degrees = 90};
    const ZoptOutcome spawned = {ZoptDelivery_SENT, 96};
    ZoptDueActor spawn;
    ZoptGathered gathered;
    CHECK(zopt_graph_begin_frame(game->graph, FRAME_S));
    CHECK(zopt_graph_gather(game->graph, game->connection, &viewer, 1, &spawn, 1, NULL, 0, &gathered));
    CHECK(zopt_graph_report(game->graph, game->connection, &spawned, gathered.sends));
    if (gathered.sends > 0 && (spawn.flags & ZoptSendFlags_ENTER)) {
        CHECK(zopt_crowd_view_set_has_actor(game->view, spawn.actor, 1));
    }

    uint8_t bytes[ZoptStreamed_MAX_MESSAGE_BYTES];
    uint32_t length;
    ZoptStreamed written;
    CHECK(zopt_graph_write_stream(game->graph, game->connection, bytes, sizeof bytes, &length, 1, &written));
    if (written.messages > 0) {
        CHECK(zopt_stream_decoder_receive(game->decoder, bytes, length, game->now_s));
    }
}

static void run_frame(Game *game) {
    game->now_s += FRAME_S;
    serve(game);

    ZoptNotice notices[2];
    size_t count;
    CHECK(zopt_stream_decoder_take_notices(game->decoder, notices, 2, &count));
    CHECK(zopt_crowd_view_take_in(game->view, notices, count));
    for (size_t index = 0; index < count; index++) {
        printf("kind %u %s at %.0f, ", notices[index].kind,
               notices[index].event == ZoptRecordEvent_DIED ? "died" : "entered", notices[index].position_cm[0]);
    }

    double render_time_s;
    ZoptActorState poses[2];
    ZoptInstance instances[2];
    ZoptInstanceBatch batches[2];
    ZoptDrawing drawing;
    CHECK(zopt_stream_decoder_render_time_s(game->decoder, game->now_s, &render_time_s));
    CHECK(zopt_stream_decoder_show(game->decoder, render_time_s, poses, 2, &count));
    CHECK(zopt_crowd_view_update(game->view, FRAME_S, &PLAYER, 1, poses, count, &drawing));
    CHECK(zopt_crowd_view_write_instances(game->view, instances, 2, batches, 2, &drawing));
    printf("%u near, %u far\n", batches[0].count, batches[1].count);
}

int main(void) {
    const ZoptCrowdKind kind = {.radius_cm = 35,
                                .half_height_cm = 90,
                                .health = 100,
                                .has_class = 1,
                                .frames_per_s = 30,
                                .stride_speed_cm_s = 150};
    const ZoptPlacement placement = {.class_id = KIND,
                                     .traits = ZoptTraits_ZOMBIE | ZoptTraits_STREAMED | ZoptTraits_ACTORLESS};
    ZoptRegistry *registry;
    Game game = {0};
    CHECK(zopt_registry_new(&registry));
    CHECK(zopt_crowd_new(registry, NULL, 0, &game.crowd));
    CHECK(zopt_graph_new(registry, NULL, 0, &game.graph));
    CHECK(zopt_stream_decoder_new(NULL, 0, &game.decoder));
    CHECK(zopt_crowd_view_new(NULL, 0, &game.view));
    CHECK(zopt_crowd_set_kind(game.crowd, KIND, &kind));
    CHECK(zopt_crowd_view_set_kind(game.view, KIND, &kind));
    CHECK(zopt_registry_issue(registry, &game.connection));
    CHECK(zopt_graph_add_connection(game.graph, game.connection));
    CHECK(zopt_graph_set_streaming(game.graph, game.connection, ZoptStreaming_ONE_WAY));

    ZoptActorState zombies[2] = {{.position_cm = {1024, 512, 90}}, {.position_cm = {8192, 0, 90}}};
    for (int index = 0; index < 2; index++) {
        ZoptCrowdRecord record;
        CHECK(zopt_registry_issue(registry, &zombies[index].actor));
        CHECK(zopt_crowd_add(game.crowd, &zombies[index], KIND, &record));
        CHECK(zopt_graph_add_actor(game.graph, &zombies[index], &placement));
    }
    run_frame(&game);
    run_frame(&game);

    const ZoptShot shot = {.start_cm = {0, 0, 90}, .end_cm = {10000, 0, 90}};
    ZoptCrowdHit hit = {0};
    size_t hits;
    bool is_killed;
    CHECK(zopt_crowd_cast(game.crowd, &shot, 0.03F, &hit, 1, &hits));
    CHECK(zopt_crowd_damage(game.crowd, hit.actor, 100, &is_killed));
    printf("hit after %.0f, killed %d\n", hit.distance_cm, is_killed);
    CHECK(zopt_graph_signal(game.graph, hit.actor, ZoptSignal_DIED));
    run_frame(&game);

    zopt_crowd_view_free(game.view);
    zopt_stream_decoder_free(game.decoder);
    zopt_graph_free(game.graph);
    zopt_crowd_free(game.crowd);
    zopt_registry_free(registry);
    return 0;
}
