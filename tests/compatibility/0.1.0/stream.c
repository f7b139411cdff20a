// Streams one walking zombie from a graph to a decoder over the C ABI, and prints where the client shows it.

#include <stdio.h>

#include "check.h"

#define FRAME_S (1.0 / 30)

static const char SETTINGS[] = "stream.enabled = true";

static void serve(ZoptGraph *graph, ZoptHandle connection, ZoptStreamDecoder *decoder, double now_s) {
    const ZoptViewer viewer = {.direction = {1, 0, 0}, .fov_degrees = 90};
    const ZoptOutcome sent = {ZoptDelivery_SENT, 24};
    ZoptDueActor send;
    ZoptGathered gathered;
    CHECK(zopt_graph_begin_frame(graph, FRAME_S));
    CHECK(zopt_graph_gather(graph, connection, &viewer, 1, &send, 1, NULL, 0, &gathered));
    CHECK(zopt_graph_report(graph, connection, &sent, gathered.sends));
    if (gathered.sends > 0 && (send.flags & ZoptSendFlags_ENTER)) {
        ZoptStreamTime entered_at;
        CHECK(zopt_graph_stream_time(graph, &entered_at));
        CHECK(zopt_stream_decoder_watch(decoder, send.actor, entered_at));
    }

    uint8_t message[ZoptStreamed_MAX_MESSAGE_BYTES];
    uint32_t length;
    ZoptStreamed streamed;
    CHECK(zopt_graph_write_stream(graph, connection, message, sizeof message, &length, 1, &streamed));
    if (streamed.messages > 0) {
        CHECK(zopt_stream_decoder_receive(decoder, message, length, now_s));
    }
}

static ZoptActorState show(ZoptStreamDecoder *decoder, ZoptGraph *graph, ZoptHandle connection, double now_s) {
    uint8_t answer[ZoptStreamed_MAX_ACKNOWLEDGEMENT_BYTES];
    size_t count;
    CHECK(zopt_stream_decoder_acknowledge(decoder, answer, sizeof answer, &count));
    if (count > 0) {
        CHECK(zopt_graph_acknowledge(graph, connection, answer, count));
    }

    double render_time_s;
    ZoptActorState shown = {0};
    CHECK(zopt_stream_decoder_render_time_s(decoder, now_s, &render_time_s));
    CHECK(zopt_stream_decoder_show(decoder, render_time_s, &shown, 1, &count));
    return shown;
}

int main(void) {
    ZoptRegistry *registry;
    ZoptGraph *graph;
    ZoptStreamDecoder *decoder;
    ZoptHandle connection;
    ZoptActorState zombie = {.position_cm = {500, 0, 0}, .velocity_cm_s = {0, 120, 0}, .yaw_degrees = 90};
    const ZoptPlacement placement = {.traits = ZoptTraits_ZOMBIE | ZoptTraits_MARKS_CHANGES | ZoptTraits_STREAMED};
    CHECK(zopt_registry_new(&registry));
    CHECK(zopt_graph_new(registry, SETTINGS, sizeof SETTINGS - 1, &graph));
    CHECK(zopt_stream_decoder_new(SETTINGS, sizeof SETTINGS - 1, &decoder));
    CHECK(zopt_registry_issue(registry, &connection));
    CHECK(zopt_registry_issue(registry, &zombie.actor));
    CHECK(zopt_graph_add_connection(graph, connection));
    CHECK(zopt_graph_set_streaming(graph, connection, ZoptStreaming_ACKNOWLEDGED));
    CHECK(zopt_graph_add_actor(graph, &zombie, &placement));

    ZoptActorState shown;
    for (int frame = 1; frame <= 75; frame++) {
        zombie.position_cm[1] += zombie.velocity_cm_s[1] * FRAME_S;
        CHECK(zopt_graph_move_actors(graph, &zombie, 1));
        serve(graph, connection, decoder, frame * FRAME_S);
        shown = show(decoder, graph, connection, frame * FRAME_S);
    }
    printf("at %.0f %.0f, moving at %.0f, facing %.0f\n", shown.position_cm[0], shown.position_cm[1],
           shown.velocity_cm_s[1], shown.yaw_degrees);

    const uint8_t other_format[] = {2, 0, 0, 0, 0, 0};
    puts(zopt_status_message(zopt_stream_decoder_receive(decoder, other_format, sizeof other_format, 0)));
    zopt_stream_decoder_free(decoder);
    zopt_graph_free(graph);
    zopt_registry_free(registry);
    return 0;
}
