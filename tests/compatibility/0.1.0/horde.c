// Drives a horde through the C ABI, and prints a hash of all that was decided.

#include "horde.h"

static ZoptRegistry *registry;
static ZoptManager *manager;
static ZoptQueryCache *cache;
static ZoptGraph *graph;
static ZoptHandle connections[PLAYERS];
static ZoptObserver players[PLAYERS];
static ZoptActorState states[ZOMBIES];

static void play(int frame) {
    ZoptHandle *dead = &states[dying_zombie(frame)].actor;
    if (*dead != ZoptHandle_NULL) {
        CHECK(zopt_manager_remove_zombie(manager, *dead));
        CHECK(zopt_graph_remove_actor(graph, *dead));
        CHECK(zopt_registry_release(registry, *dead));
        *dead = ZoptHandle_NULL;
    }
    for (int zombie = 0; zombie < ZOMBIES; ++zombie) {
        ZoptActorState *state = &states[zombie];
        move_zombie(state, zombie, frame);
        if (state->actor == ZoptHandle_NULL) {
            CHECK(zopt_registry_issue(registry, &state->actor));
            CHECK(zopt_manager_add_zombie(manager, state, &(ZoptZombieProfile){0}));
            CHECK(zopt_graph_add_actor(graph, state, &(ZoptPlacement){.traits = ZoptTraits_ZOMBIE}));
        }
    }
    for (int player = 0; player < PLAYERS; ++player) {
        players[player] = player_at(player, frame);
    }
}

static void manage(void) {
    ZoptZombieStatus changes[ZOMBIES];
    size_t count;
    CHECK(zopt_manager_move_actors(manager, states, ZOMBIES));
    CHECK(zopt_manager_update(manager, FRAME_S, players, PLAYERS));
    CHECK(zopt_manager_take_changes(manager, changes, ZOMBIES, &count));
    for (size_t i = 0; i < count; ++i) {
        tally_add(changes[i].actor, changes[i].lod << 8 | changes[i].savings);
    }
}

static void query(int frame) {
    ZoptReply replies[ZOMBIES];
    size_t count;
    CHECK(zopt_query_cache_update(cache, FRAME_S));
    for (int zombie = frame % ASKING_PERIOD_FRAMES; zombie < ZOMBIES; zombie += ASKING_PERIOD_FRAMES) {
        ZoptQuestion question = {.asker = states[zombie].actor, .sharing = ZoptSharing_WIDE};
        CHECK(zopt_query_cache_ask(cache, &question, NULL, 0, &replies[zombie]));
        tally_reply(&replies[zombie]);
    }
    for (int zombie = frame % ASKING_PERIOD_FRAMES; zombie < ZOMBIES; zombie += ASKING_PERIOD_FRAMES) {
        if (replies[zombie].verdict == ZoptVerdict_RUN) {
            ZoptAnswerItem item = {0};
            memcpy(item.position_cm, states[zombie].position_cm, sizeof item.position_cm);
            CHECK(zopt_query_cache_finish(cache, replies[zombie].ticket, &item, 1));
        }
    }
    CHECK(zopt_query_cache_take_replies(cache, replies, ZOMBIES, &count));
    for (size_t i = 0; i < count; ++i) {
        tally_reply(&replies[i]);
    }
}

static void replicate(void) {
    ZoptRateChange rates[ZOMBIES];
    size_t count;
    CHECK(zopt_manager_take_rates(manager, rates, ZOMBIES, &count));
    CHECK(zopt_graph_set_rates(graph, rates, count));
    CHECK(zopt_graph_move_actors(graph, states, ZOMBIES));
    CHECK(zopt_graph_begin_frame(graph, FRAME_S));
    for (int player = 0; player < PLAYERS; ++player) {
        ZoptDueActor sends[ZOMBIES];
        ZoptLeave leaves[ZOMBIES];
        ZoptOutcome outcomes[ZOMBIES];
        ZoptGathered gathered;
        CHECK(zopt_graph_gather(graph, connections[player], &players[player].view, 1, sends, ZOMBIES, leaves, ZOMBIES,
                                &gathered));
        for (uint32_t i = 0; i < gathered.leaves; ++i) {
            tally_add(leaves[i].actor, leaves[i].reason);
        }
        for (uint32_t i = 0; i < gathered.sends; ++i) {
            tally_add(sends[i].actor, sends[i].flags);
            outcomes[i] = (ZoptOutcome){ZoptDelivery_SENT, 24};
        }
        CHECK(zopt_graph_report(graph, connections[player], outcomes, gathered.sends));
        tally.sends += gathered.sends;
        tally.leaves += gathered.leaves;
    }
}

int main(void) {
    if (zopt_abi_version() != ZOPT_ABI_VERSION) {
        return 1;
    }
    CHECK(zopt_registry_new(&registry));
    CHECK(zopt_manager_new(registry, SETTINGS, strlen(SETTINGS), ZoptNetMode_DEDICATED_SERVER, &manager));
    CHECK(zopt_query_cache_new(manager, SETTINGS, strlen(SETTINGS), &cache));
    CHECK(zopt_graph_new(registry, SETTINGS, strlen(SETTINGS), &graph));
    for (int player = 0; player < PLAYERS; ++player) {
        CHECK(zopt_registry_issue(registry, &connections[player]));
        CHECK(zopt_graph_add_connection(graph, connections[player]));
    }
    for (int frame = 0; frame < FRAMES; ++frame) {
        play(frame);
        manage();
        query(frame);
        replicate();
    }
    CHECK(zopt_registry_free(registry));
    CHECK(zopt_manager_free(manager));
    CHECK(zopt_query_cache_free(cache));
    CHECK(zopt_graph_free(graph));
    tally_print();
    return 0;
}
