// Drives a horde through the cxx bridge, and prints a hash of all that was decided.

#include "horde.h"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "zopt_bridge.h"

namespace {

template <typename T>
rust::Slice<const T> first(const T *records, size_t count) {
    return {records, count};
}

template <typename T, size_t N>
rust::Slice<T> room(std::array<T, N> &records) {
    return {records.data(), N};
}

const rust::Slice<const char> settings{SETTINGS, sizeof SETTINGS - 1};

struct Server {
    std::array<ZoptStatus, 4> made{};
    rust::Box<zopt::Registry> registry = zopt::new_registry(made[0]);
    rust::Box<zopt::Manager> manager = zopt::new_manager(*registry, settings, ZoptNetMode_DEDICATED_SERVER, made[1]);
    rust::Box<zopt::QueryCache> cache = zopt::new_query_cache(*manager, settings, made[2]);
    rust::Box<zopt::Graph> graph = zopt::new_graph(*registry, settings, made[3]);
    std::array<ZoptHandle, PLAYERS> connections{};
    std::array<ZoptObserver, PLAYERS> players{};
    std::array<ZoptActorState, ZOMBIES> states{};

    Server() {
        for (ZoptStatus status : made) {
            CHECK(status);
        }
        for (ZoptHandle &connection : connections) {
            CHECK(registry->issue(connection));
            CHECK(graph->add_connection(connection));
        }
    }

    void play(int frame) {
        if (ZoptHandle &dead = states[dying_zombie(frame)].actor; dead != ZoptHandle_NULL) {
            CHECK(manager->remove_zombie(dead));
            CHECK(graph->remove_actor(dead));
            CHECK(registry->release(dead));
            dead = ZoptHandle_NULL;
        }
        for (int zombie = 0; zombie < ZOMBIES; ++zombie) {
            ZoptActorState &state = states[zombie];
            move_zombie(&state, zombie, frame);
            if (state.actor == ZoptHandle_NULL) {
                ZoptPlacement placement{};
                placement.traits = ZoptTraits_ZOMBIE;
                CHECK(registry->issue(state.actor));
                CHECK(manager->add_zombie(state, {}));
                CHECK(graph->add_actor(state, placement));
            }
        }
        for (int player = 0; player < PLAYERS; ++player) {
            players[player] = player_at(player, frame);
        }
    }

    void manage() {
        std::array<ZoptZombieStatus, ZOMBIES> changes;
        size_t count = 0;
        CHECK(manager->move_actors(first(states.data(), ZOMBIES)));
        CHECK(manager->update(FRAME_S, first(players.data(), PLAYERS)));
        CHECK(manager->take_changes(room(changes), count));
        for (const ZoptZombieStatus &change : first(changes.data(), count)) {
            tally_add(change.actor, change.lod << 8 | change.savings);
        }
    }

    void query(int frame) {
        std::vector<std::pair<ZoptTicket, ZoptAnswerItem>> running;
        CHECK(cache->update(FRAME_S));
        for (int zombie = frame % ASKING_PERIOD_FRAMES; zombie < ZOMBIES; zombie += ASKING_PERIOD_FRAMES) {
            ZoptQuestion question{};
            question.asker = states[zombie].actor;
            question.sharing = ZoptSharing_WIDE;
            ZoptReply reply{};
            CHECK(cache->ask(question, {}, reply));
            tally_reply(&reply);
            if (reply.verdict == ZoptVerdict_RUN) {
                ZoptAnswerItem item{};
                std::copy_n(states[zombie].position_cm, 3, item.position_cm);
                running.emplace_back(reply.ticket, item);
            }
        }
        for (const auto &[ticket, item] : running) {
            CHECK(cache->finish(ticket, first(&item, 1)));
        }
        std::array<ZoptReply, ZOMBIES> replies;
        size_t count = 0;
        CHECK(cache->take_replies(room(replies), count));
        for (const ZoptReply &reply : first(replies.data(), count)) {
            tally_reply(&reply);
        }
    }

    void replicate() {
        std::array<ZoptRateChange, ZOMBIES> rates;
        size_t count = 0;
        CHECK(manager->take_rates(room(rates), count));
        CHECK(graph->set_rates(first(rates.data(), count)));
        CHECK(graph->move_actors(first(states.data(), ZOMBIES)));
        CHECK(graph->begin_frame(FRAME_S));
        for (int player = 0; player < PLAYERS; ++player) {
            std::array<ZoptDueActor, ZOMBIES> sends;
            std::array<ZoptLeave, ZOMBIES> leaves;
            ZoptGathered gathered{};
            const auto viewers = first(&players[player].view, 1);
            CHECK(graph->gather(connections[player], viewers, room(sends), room(leaves), gathered));
            for (const ZoptLeave &leave : first(leaves.data(), gathered.leaves)) {
                tally_add(leave.actor, leave.reason);
            }
            for (const ZoptDueActor &send : first(sends.data(), gathered.sends)) {
                tally_add(send.actor, send.flags);
            }
            const std::vector<ZoptOutcome> outcomes(gathered.sends, {ZoptDelivery_SENT, 24});
            CHECK(graph->report(connections[player], first(outcomes.data(), outcomes.size())));
            tally.sends += gathered.sends;
            tally.leaves += gathered.leaves;
        }
    }
};

// The bridge's references promise more than C's pointers, so the checks must survive an optimiser that believes them.
void misuse_is_a_status() {
    std::optional<Server> server(std::in_place);
    ZoptStatus status = ZoptStatus_OK;
    EXPECT(ZoptStatus_FAILED, zopt::new_graph(*server->registry, first("\xff", 1), status)->begin_frame(0));
    EXPECT(ZoptStatus_INVALID_TEXT, status);

    std::array<ZoptDueActor, 4> sends{};
    ZoptGathered gathered{};
    const rust::Slice<ZoptLeave> leaves{reinterpret_cast<ZoptLeave *>(sends.data()), 1};
    EXPECT(ZoptStatus_OVERLAP, server->graph->gather(server->connections[0], {}, room(sends), leaves, gathered));
    EXPECT(ZoptStatus_BAD_LENGTH, server->graph->move_actors(first(server->states.data(), SIZE_MAX)));
    EXPECT(ZoptStatus_WRONG_OBJECT, reinterpret_cast<const zopt::Graph &>(*server->manager).begin_frame(0));

    // A box cannot refuse to be destroyed, even by the callback of a call that is still on its way out.
    const auto destroy = [](void *context, ZoptLogLevel, const char *) {
        static_cast<std::optional<Server> *>(context)->reset();
    };
    CHECK(zopt::set_log({destroy, &server}));
    EXPECT(ZoptStatus_PARTLY_REFUSED, server->graph->move_actors(first(server->states.data(), 1)));
    CHECK(zopt::set_log({}));
    if (server) {
        fputs("the log callback was not called\n", stderr);
        exit(1);
    }
}

}  // namespace

int main() {
    misuse_is_a_status();
    Server server;
    for (int frame = 0; frame < FRAMES; ++frame) {
        server.play(frame);
        server.manage();
        server.query(frame);
        server.replicate();
    }
    tally_print();
}
