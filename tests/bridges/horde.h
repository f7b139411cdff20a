// The horde that horde.c and horde.cc drive, and that horde.rs repeats in Rust. Its numbers are whole, so that no
// compiler can round them differently.

#ifndef HORDE_H
#define HORDE_H

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

enum { ZOMBIES = 300, PLAYERS = 3, FRAMES = 120, ASKING_PERIOD_FRAMES = 10 };
static const double FRAME_S = 1.0 / 30.0;
static const char SETTINGS[] = "graph.max_sends_per_frame = 40";

static inline void move_zombie(ZoptActorState *state, int zombie, int frame) {
    state->position_cm[0] = (zombie * 7919 + frame * 13) % 24000;
    state->position_cm[1] = zombie * 104729 % 3000;
    state->flags = (zombie + frame / 20) % 7 == 0 ? ZoptActorFlags_ATTACKING : ZoptActorFlags_NONE;
}

static inline int dying_zombie(int frame) { return frame * 37 % ZOMBIES; }

static inline ZoptObserver player_at(int player, int frame) {
    ZoptObserver observer = {{{player * 2000.0 + frame * 20.0, 500, 0}, {1, 0, 0}, 90}, ZoptObserverKind_ANCHOR};
    return observer;
}

static struct {
    uint64_t hash, sends, leaves, reuses;
} tally;

static inline void tally_add(ZoptHandle handle, uint32_t value) {
    tally.hash = (tally.hash ^ (handle >> ZoptHandle_INDEX_SHIFT << 32) ^ value) * UINT64_C(1099511628211);
    tally.hash ^= tally.hash >> 32;
}

static inline void tally_reply(const ZoptReply *reply) {
    tally_add(reply->holder, reply->verdict + (uint32_t)reply->item.position_cm[0]);
    tally.reuses += reply->verdict == ZoptVerdict_REUSE;
}

static inline void tally_print(void) {
    printf("hash %016" PRIx64 ", %" PRIu64 " sends, %" PRIu64 " leaves, %" PRIu64 " reuses\n", tally.hash, tally.sends,
           tally.leaves, tally.reuses);
}

#endif
