// Takes one zombie through every gameplay decision over the C ABI, and prints what was decided.

#include <inttypes.h>
#include <stdio.h>

#include "check.h"

static const ZoptLocation PLAYER = {{0, 0, 0}};

static void animate(ZoptManager *manager, ZoptHandle zombie) {
    ZoptAnimation calm, fighting;
    ZoptHandle stale;
    size_t count;
    CHECK(zopt_manager_request_pose(manager, zombie, 0.5));
    CHECK(zopt_manager_update_animation(manager, 1));
    CHECK(zopt_manager_take_animations(manager, &calm, 1, &count));
    CHECK(zopt_manager_find_stale_poses(manager, &(ZoptShot){.end_cm = {900, 0, 0}}, &stale, 1, &count));
    CHECK(zopt_manager_update_animation(manager, 1));
    CHECK(zopt_manager_set_in_combat(manager, zombie, 1));
    CHECK(zopt_manager_animation(manager, zombie, &fighting));
    printf("pose %" PRIu32 " then %" PRIu32 ", %zu stale\n", calm.pose, fighting.pose, count);
}

static void hunt(ZoptManager *manager, ZoptHandle zombie) {
    const ZoptTarget targets[] = {{7, {900, 0, 0}}, {8, {0, 0, 0}}};
    ZoptTargetChange change;
    ZoptHandle target;
    size_t count;
    CHECK(zopt_manager_set_wave_targeting(manager, zombie, 1));
    CHECK(zopt_manager_update_targets(manager, 0.1, targets, 2));
    CHECK(zopt_manager_take_targets(manager, &change, 1, &count));
    CHECK(zopt_manager_target(manager, zombie, &target));
    printf("target %" PRIu64 " and %" PRIu64 "\n", change.target, target);
}

static void navigate(ZoptManager *manager, ZoptHandle zombie) {
    ZoptNavigation *navigation;
    ZoptNavigationOrder orders[16];
    size_t count;
    CHECK(zopt_navigation_new(manager, NULL, 0, &navigation));
    CHECK(zopt_navigation_begin_wave(navigation, 1, 2, &PLAYER, 1));
    CHECK(zopt_navigation_add_zombie(navigation, zombie, 1));
    CHECK(zopt_navigation_report_move(navigation, zombie, ZoptMoveOutcome_FAILED));
    CHECK(zopt_navigation_set_site(navigation, &(ZoptSite){.site_id = 5}));
    CHECK(zopt_navigation_update(navigation, 1, &PLAYER, 1));
    CHECK(zopt_navigation_remove_site(navigation, 5));
    CHECK(zopt_navigation_end_wave(navigation, 1));
    CHECK(zopt_navigation_take_orders(navigation, orders, 16, &count));
    printf("orders");
    for (size_t i = 0; i < count; ++i) {
        printf(" %" PRIu32, orders[i].action);
    }
    printf("\n");
    CHECK(zopt_navigation_free(navigation));
}

static void send_events(void) {
    ZoptEvents *events;
    ZoptReliability attack;
    ZoptHitMessage message;
    ZoptMontageStart start;
    uint64_t hit_id;
    uint32_t variant;
    CHECK(zopt_events_new(NULL, 0, &events));
    CHECK(zopt_events_update(events, 0.1, &PLAYER, 1));
    CHECK(zopt_events_delivery(events, ZoptEventKind_ATTACK, &PLAYER, &attack));
    CHECK(zopt_events_queue_hits(events, 1, &PLAYER, 1, &(ZoptHit){42, {5000, 0, 0}, 1}, 1));
    CHECK(zopt_events_next_hit_message(events, &(ZoptHitChannel){1, 0, 256, 1}, &hit_id, 1, &message));
    CHECK(zopt_events_free(events));
    CHECK(zopt_hit_variant(1, 100, &variant));
    CHECK(zopt_montage_start(&(ZoptMontageEvent){10, 11, 2, 3, 1, 0}, &start));
    printf("attack %" PRIu32 ", hit %" PRIu64 " by %" PRIu32 ", variant %" PRIu32 ", from %g s\n", attack, hit_id,
           message.delivery, variant, start.position_s);
}

static void govern_uro(void) {
    ZoptUroGovernor *governor;
    ZoptUroOrder order;
    bool is_due;
    CHECK(zopt_uro_governor_new(NULL, 0, &governor));
    CHECK(zopt_uro_governor_update(governor, 1, &is_due));
    CHECK(zopt_uro_governor_decide(governor, ZoptMeshState_OVERRIDDEN, &order));
    CHECK(zopt_uro_governor_free(governor));
    printf("review %d, URO %" PRIu32 "\n", is_due, order);
}

int main(void) {
    ZoptRegistry *registry;
    ZoptManager *manager;
    ZoptActorState state = {.position_cm = {100, 0, 0}};
    CHECK(zopt_registry_new(&registry));
    CHECK(zopt_manager_new(registry, NULL, 0, ZoptNetMode_DEDICATED_SERVER, &manager));
    CHECK(zopt_registry_issue(registry, &state.actor));
    CHECK(zopt_manager_add_zombie(manager, &state, &(ZoptZombieProfile){0}));
    animate(manager, state.actor);
    hunt(manager, state.actor);
    navigate(manager, state.actor);
    send_events();
    govern_uro();
    CHECK(zopt_manager_free(manager));
    CHECK(zopt_registry_free(registry));
    return 0;
}
