// Compile this in place of zopt_bridge.cc, and link no archive, on a platform that has none.
// zopt_abi_version() is then 0, no object can be made, and every call of zopt_bridge.h fails.
//
// Written by `cargo xtask generate`. Do not edit.

#include "zopt_bridge.h"

uint32_t zopt_abi_version(void) { return 0; }
const char *zopt_version(void) { return "none"; }
const char *zopt_last_error(void) { return "this platform has no archive"; }

namespace rust {
inline namespace cxxbridge1 {
// A slice is two words, whose order is the archive's to choose.
void sliceInit(void *self, const void *ptr, std::size_t len) noexcept {
  static_cast<std::uintptr_t *>(self)[0] = reinterpret_cast<std::uintptr_t>(ptr);
  static_cast<std::uintptr_t *>(self)[1] = len;
}
void *slicePtr(const void *self) noexcept { return reinterpret_cast<void *>(static_cast<const std::uintptr_t *>(self)[0]); }
std::size_t sliceLen(const void *self) noexcept { return static_cast<const std::uintptr_t *>(self)[1]; }

template <typename T>
void Box<T>::drop() noexcept {}
template void Box<::zopt::QueryCache>::drop() noexcept;
template void Box<::zopt::Crowd>::drop() noexcept;
template void Box<::zopt::CrowdView>::drop() noexcept;
template void Box<::zopt::Events>::drop() noexcept;
template void Box<::zopt::Graph>::drop() noexcept;
template void Box<::zopt::Manager>::drop() noexcept;
template void Box<::zopt::Navigation>::drop() noexcept;
template void Box<::zopt::Recording>::drop() noexcept;
template void Box<::zopt::Registry>::drop() noexcept;
template void Box<::zopt::StreamDecoder>::drop() noexcept;
template void Box<::zopt::UroGovernor>::drop() noexcept;
template void Box<::zopt::Walk>::drop() noexcept;
} // namespace cxxbridge1
} // namespace rust

namespace zopt {
::rust::Box<::zopt::QueryCache> new_query_cache(::zopt::Manager const &manager, ::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept { status = ZoptStatus_FAILED; return ::rust::Box<::zopt::QueryCache>::from_raw(nullptr); }
::std::uint32_t QueryCache::apply_settings(::rust::Slice<char const> settings) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t QueryCache::update(double elapsed_s) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t QueryCache::report_actors(::rust::Slice<::ZoptActorReport const> reports) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t QueryCache::ask(::ZoptQuestion const &question, ::rust::Slice<::ZoptQueryParameter const> parameters, ::ZoptReply &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t QueryCache::select_items(::std::uint32_t selection, ::rust::Slice<float const> scores, ::std::uint64_t seed, ::rust::Slice<::std::uint32_t > indices, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t QueryCache::finish(::std::uint64_t ticket, ::rust::Slice<::ZoptAnswerItem const> items) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t QueryCache::cancel(::std::uint64_t ticket) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t QueryCache::take_replies(::rust::Slice<::ZoptReply > replies, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t QueryCache::forget_actor(::std::uint64_t actor) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t QueryCache::clear_area(double x_cm, double y_cm, double z_cm, double radius_cm) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t QueryCache::query_stats(::rust::Slice<::ZoptQueryStats > templates, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t QueryCache::reset_query_stats() const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t QueryCache::stats(::ZoptCacheStats &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t QueryCache::abandon() const noexcept { return ZoptStatus_FAILED; }
::rust::Box<::zopt::Crowd> new_crowd(::zopt::Registry const &registry, ::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept { status = ZoptStatus_FAILED; return ::rust::Box<::zopt::Crowd>::from_raw(nullptr); }
::std::uint32_t Crowd::apply_settings(::rust::Slice<char const> settings) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Crowd::set_kind(::std::uint32_t number, ::ZoptCrowdKind const &kind) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Crowd::add(::ZoptActorState const &state, ::std::uint32_t kind, ::ZoptCrowdRecord &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Crowd::remove(::std::uint64_t actor) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Crowd::move_actors(::rust::Slice<::ZoptActorState const> states) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Crowd::update(double elapsed_s, ::rust::Slice<::ZoptLocation const> anchors, ::rust::Slice<::ZoptSwap > swaps, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Crowd::demand_actor(::std::uint64_t actor, bool &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Crowd::release_actor(::std::uint64_t actor) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Crowd::set_holds(::std::uint64_t actor, ::std::uint32_t holds) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Crowd::set_game_bits(::std::uint64_t actor, ::std::uint32_t bits) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Crowd::set_health(::std::uint64_t actor, float health, bool &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Crowd::damage(::std::uint64_t actor, float amount, bool &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Crowd::record(::std::uint64_t actor, ::ZoptCrowdRecord &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Crowd::states(::rust::Slice<::ZoptActorState > states, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Crowd::cast(::ZoptShot const &shot, float age_s, ::rust::Slice<::ZoptCrowdHit > hits, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Crowd::stats(::ZoptCrowdStats &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Crowd::abandon() const noexcept { return ZoptStatus_FAILED; }
::rust::Box<::zopt::CrowdView> new_crowd_view(::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept { status = ZoptStatus_FAILED; return ::rust::Box<::zopt::CrowdView>::from_raw(nullptr); }
::std::uint32_t CrowdView::apply_settings(::rust::Slice<char const> settings) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t CrowdView::set_kind(::std::uint32_t number, ::ZoptCrowdKind const &kind) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t CrowdView::take_in(::rust::Slice<::ZoptNotice const> notices) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t CrowdView::set_has_actor(::std::uint64_t actor, ::std::uint32_t has_actor) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t CrowdView::update(double elapsed_s, ::rust::Slice<::ZoptLocation const> eyes, ::rust::Slice<::ZoptActorState const> poses, ::ZoptDrawing &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t CrowdView::write_instances(::rust::Slice<::ZoptInstance > instances, ::rust::Slice<::ZoptInstanceBatch > batches, ::ZoptDrawing &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t CrowdView::cast(::ZoptShot const &shot, ::rust::Slice<::ZoptCrowdHit > hits, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t CrowdView::abandon() const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t place_wave(::ZoptLocation const &centre, float radius_cm, ::rust::Slice<::ZoptLocation > places) noexcept { return ZoptStatus_FAILED; }
::rust::Box<::zopt::Events> new_events(::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept { status = ZoptStatus_FAILED; return ::rust::Box<::zopt::Events>::from_raw(nullptr); }
::std::uint32_t Events::apply_settings(::rust::Slice<char const> settings) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Events::update(double elapsed_s, ::rust::Slice<::ZoptLocation const> players) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Events::delivery(::std::uint32_t kind, ::ZoptLocation const &zombie, ::std::uint32_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Events::has_reliable_room(::std::uint32_t unacknowledged, ::std::uint32_t capacity, bool &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Events::max_montages_per_frame(::std::uint32_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Events::queue_hits(::std::uint64_t connection_id, ::rust::Slice<::ZoptLocation const> viewers, ::rust::Slice<::ZoptHit const> hits) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Events::next_hit_message(::ZoptHitChannel const &channel, ::rust::Slice<::std::uint64_t > hit_ids, ::ZoptHitMessage &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Events::remove_connection(::std::uint64_t connection_id) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Events::stats(::ZoptEventStats &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Events::abandon() const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t hit_variant(::std::uint32_t seed, ::std::uint32_t variants, ::std::uint32_t &out) noexcept { return ZoptStatus_FAILED; }
::std::uint32_t montage_start(::ZoptMontageEvent const &event, ::ZoptMontageStart &out) noexcept { return ZoptStatus_FAILED; }
::std::uint32_t montage_advance(::rust::Slice<::ZoptMontageSection const> sections, ::ZoptPlayhead const &playhead, double elapsed_s, ::ZoptMontageStart &out) noexcept { return ZoptStatus_FAILED; }
::std::uint32_t watch_montage(::rust::Slice<::ZoptMontageSection const> sections, ::ZoptMontageWatch const &watch, ::ZoptPlayhead const &seen, double elapsed_s, ::ZoptMontageWatch &out) noexcept { return ZoptStatus_FAILED; }
::std::uint32_t hit_side(double facing_yaw_degrees, double blow_yaw_degrees, ::std::uint32_t &out) noexcept { return ZoptStatus_FAILED; }
::std::uint32_t pick_hit_reaction(::std::uint32_t seed, ::std::uint32_t side, ::rust::Slice<::ZoptHitReaction const> reactions, ::std::uint32_t &out) noexcept { return ZoptStatus_FAILED; }
::std::uint32_t actor_extrapolation_s(float &out) noexcept { return ZoptStatus_FAILED; }
::rust::Box<::zopt::Graph> new_graph(::zopt::Registry const &registry, ::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept { status = ZoptStatus_FAILED; return ::rust::Box<::zopt::Graph>::from_raw(nullptr); }
::std::uint32_t Graph::apply_settings(::rust::Slice<char const> settings) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::set_class(::std::uint32_t class_id, ::ZoptTuning const &tuning) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::add_actor(::ZoptActorState const &state, ::ZoptPlacement const &placement) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::remove_actor(::std::uint64_t actor) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::set_placement(::std::uint64_t actor, ::ZoptPlacement const &placement) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::set_tuning(::std::uint64_t actor, ::ZoptTuning const &tuning) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::set_dormancy(::std::uint64_t actor, ::std::uint32_t dormancy) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::signal(::std::uint64_t actor, ::std::uint32_t signal) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::move_actors(::rust::Slice<::ZoptActorState const> states) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::set_rates(::rust::Slice<::ZoptRateChange const> rates) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::add_connection(::std::uint64_t connection) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::remove_connection(::std::uint64_t connection) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::set_link(::std::uint64_t connection, ::ZoptLink const &link) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::set_groups(::std::uint64_t connection, ::rust::Slice<::std::uint32_t const> groups) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::set_levels(::std::uint64_t connection, ::rust::Slice<::std::uint32_t const> levels) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::set_focus(::std::uint64_t connection, ::rust::Slice<::std::uint64_t const> actors) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::set_connection_tuning(::std::uint64_t connection, ::std::uint64_t actor, ::ZoptTuning const &tuning) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::set_relation(::std::uint64_t connection, ::std::uint64_t actor, ::std::uint32_t relation) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::holds(::std::uint64_t connection, ::std::uint64_t actor, bool &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::is_relevant(::std::uint64_t connection, ::std::uint64_t actor, bool &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::waits_to_enter(::std::uint64_t connection, ::std::uint64_t actor, ::std::uint32_t is_reliable, bool &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::begin_frame(double elapsed_s) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::gather(::std::uint64_t connection, ::rust::Slice<::ZoptViewer const> viewers, ::rust::Slice<::ZoptDueActor > sends, ::rust::Slice<::ZoptLeave > leaves, ::ZoptGathered &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::report(::std::uint64_t connection, ::rust::Slice<::ZoptOutcome const> outcomes) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::ask_why(::std::uint64_t connection, ::std::uint64_t actor) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::take_answer(::rust::Slice<::std::uint8_t > text, ::ZoptAnswer &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::stop_recordings() const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::recording_status(::ZoptRecordingStatus &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::take_unnamed(::rust::Slice<::std::uint64_t > handles, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::set_name(::std::uint64_t handle, ::rust::Slice<char const> name) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::set_streaming(::std::uint64_t connection, ::std::uint32_t mode) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::stream_reserve_bytes(::std::uint64_t connection, ::std::uint32_t header_bytes, ::std::uint32_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::stream_time(::std::uint32_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::write_stream(::std::uint64_t connection, ::rust::Slice<::std::uint8_t > bytes, ::rust::Slice<::std::uint32_t > lengths, ::ZoptStreamed &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::acknowledge(::std::uint64_t connection, ::rust::Slice<::std::uint8_t const> bytes) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::stats(::ZoptGraphStats &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Graph::abandon() const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t set_log(::ZoptLogSink const &sink) noexcept { return ZoptStatus_FAILED; }
::std::uint32_t set_span_sink(::ZoptSpanSink const &sink) noexcept { return ZoptStatus_FAILED; }
::std::uint32_t check_settings(::rust::Slice<char const> settings) noexcept { return ZoptStatus_FAILED; }
::std::uint32_t limit_fov(float claimed_degrees, float &out) noexcept { return ZoptStatus_FAILED; }
::rust::Box<::zopt::Manager> new_manager(::zopt::Registry const &registry, ::rust::Slice<char const> settings, ::std::uint32_t net_mode, ::std::uint32_t &status) noexcept { status = ZoptStatus_FAILED; return ::rust::Box<::zopt::Manager>::from_raw(nullptr); }
::std::uint32_t Manager::apply_settings(::rust::Slice<char const> settings) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::set_net_mode(::std::uint32_t net_mode) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::add_zombie(::ZoptActorState const &state, ::ZoptZombieProfile const &profile) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::remove_zombie(::std::uint64_t zombie) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::set_profile(::std::uint64_t zombie, ::ZoptZombieProfile const &profile) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::set_cull_distance(::std::uint64_t zombie, float cull_distance_cm) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::corpse_status(::std::uint32_t savings, double still_s, ::ZoptCorpseStatus &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::move_actors(::rust::Slice<::ZoptActorState const> states) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::set_legs(::rust::Slice<::ZoptLeg const> legs) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::update(double elapsed_s, ::rust::Slice<::ZoptObserver const> observers) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::take_changes(::rust::Slice<::ZoptZombieStatus > changes, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::take_rates(::rust::Slice<::ZoptRateChange > rates, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::status(::std::uint64_t zombie, ::ZoptZombieStatus &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::update_animation(double elapsed_s) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::set_in_combat(::std::uint64_t zombie, ::std::uint32_t is_in_combat) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::set_has_notifies(::std::uint64_t zombie, ::std::uint32_t has_notifies) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::inactive_animation(float significance, double inactive_s, ::ZoptInactiveAnimation &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::request_pose(::std::uint64_t zombie, double grace_s) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::find_stale_poses(::ZoptShot const &shot, ::rust::Slice<::std::uint64_t > zombies, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::take_animations(::rust::Slice<::ZoptAnimation > animations, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::animation(::std::uint64_t zombie, ::ZoptAnimation &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::set_wave_targeting(::std::uint64_t zombie, ::std::uint32_t is_on) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::update_targets(double elapsed_s, ::rust::Slice<::ZoptTarget const> targets) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::take_targets(::rust::Slice<::ZoptTargetChange > changes, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::target(::std::uint64_t zombie, ::std::uint64_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::stats(::ZoptManagerStats &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Manager::abandon() const noexcept { return ZoptStatus_FAILED; }
::rust::Box<::zopt::Navigation> new_navigation(::zopt::Manager const &manager, ::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept { status = ZoptStatus_FAILED; return ::rust::Box<::zopt::Navigation>::from_raw(nullptr); }
::std::uint32_t Navigation::apply_settings(::rust::Slice<char const> settings) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Navigation::update(double elapsed_s, ::rust::Slice<::ZoptLocation const> players) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Navigation::take_orders(::rust::Slice<::ZoptNavigationOrder > orders, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Navigation::begin_wave(::std::uint64_t wave_id, ::std::uint32_t zombies, ::rust::Slice<::ZoptLocation const> waypoints) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Navigation::end_wave(::std::uint64_t wave_id) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Navigation::add_zombie(::std::uint64_t zombie, ::std::uint64_t wave_id) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Navigation::remove_zombie(::std::uint64_t zombie) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Navigation::report_move(::std::uint64_t zombie, ::std::uint32_t outcome) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Navigation::set_site(::ZoptSite const &site) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Navigation::remove_site(::std::uint64_t site_id) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Navigation::stats(::ZoptNavigationStats &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Navigation::abandon() const noexcept { return ZoptStatus_FAILED; }
::rust::Box<::zopt::Recording> new_recording(::zopt::Graph const &graph, ::std::uint32_t kind, ::std::uint32_t &status) noexcept { status = ZoptStatus_FAILED; return ::rust::Box<::zopt::Recording>::from_raw(nullptr); }
::std::uint32_t Recording::read(::rust::Slice<::std::uint8_t > bytes, ::ZoptRecordingRead &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Recording::abandon() const noexcept { return ZoptStatus_FAILED; }
::rust::Box<::zopt::Registry> new_registry(::std::uint32_t &status) noexcept { status = ZoptStatus_FAILED; return ::rust::Box<::zopt::Registry>::from_raw(nullptr); }
::std::uint32_t Registry::issue(::std::uint64_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Registry::release(::std::uint64_t handle) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Registry::is_live(::std::uint64_t handle, bool &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Registry::abandon() const noexcept { return ZoptStatus_FAILED; }
::rust::Box<::zopt::StreamDecoder> new_stream_decoder(::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept { status = ZoptStatus_FAILED; return ::rust::Box<::zopt::StreamDecoder>::from_raw(nullptr); }
::std::uint32_t StreamDecoder::apply_settings(::rust::Slice<char const> settings) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t StreamDecoder::watch(::std::uint64_t actor, ::std::uint32_t entered_at) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t StreamDecoder::forget(::std::uint64_t actor) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t StreamDecoder::receive(::rust::Slice<::std::uint8_t const> message, double now_s) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t StreamDecoder::take_notices(::rust::Slice<::ZoptNotice > notices, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t StreamDecoder::most_shown(::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t StreamDecoder::acknowledge(::rust::Slice<::std::uint8_t > bytes, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t StreamDecoder::render_time_s(double now_s, double &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t StreamDecoder::show(double render_time_s, ::rust::Slice<::ZoptActorState > states, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t StreamDecoder::extrapolate(double render_time_s, ::rust::Slice<::ZoptActorState > states, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t StreamDecoder::abandon() const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t stream_room(::ZoptStreamLink const &link, ::ZoptStreamRoom &out) noexcept { return ZoptStatus_FAILED; }
::std::uint32_t stream_rules(::ZoptStreamRules &out) noexcept { return ZoptStatus_FAILED; }
::std::uint32_t find_visible_moves(::rust::Slice<::ZoptViewer const> viewers, ::rust::Slice<::ZoptActorState const> posed, ::rust::Slice<::ZoptActorState const> placed, ::rust::Slice<::std::uint8_t > due) noexcept { return ZoptStatus_FAILED; }
::rust::Box<::zopt::UroGovernor> new_uro_governor(::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept { status = ZoptStatus_FAILED; return ::rust::Box<::zopt::UroGovernor>::from_raw(nullptr); }
::std::uint32_t UroGovernor::apply_settings(::rust::Slice<char const> settings) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t UroGovernor::update(double elapsed_s, bool &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t UroGovernor::decide(::std::uint32_t mesh, ::std::uint32_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t UroGovernor::abandon() const noexcept { return ZoptStatus_FAILED; }
::rust::Box<::zopt::Walk> new_walk(::zopt::Registry const &registry, ::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept { status = ZoptStatus_FAILED; return ::rust::Box<::zopt::Walk>::from_raw(nullptr); }
::std::uint32_t Walk::apply_settings(::rust::Slice<char const> settings) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Walk::set_tile(::std::uint64_t tile_id, ::rust::Slice<::ZoptLocation const> corners, ::rust::Slice<::std::uint32_t const> corner_counts, ::rust::Slice<::ZoptGroundLink const> links) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Walk::remove_tile(::std::uint64_t tile_id) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Walk::clear_ground() const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Walk::choose_tiles(::rust::Slice<::ZoptLocation const> centres, ::rust::Slice<::std::uint32_t > chosen, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Walk::invokers(::rust::Slice<::ZoptGroundInvoker > invokers, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Walk::nearest_ground(::ZoptLocation const &location, double within_cm, ::ZoptGroundPoint &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Walk::add(::ZoptActorState const &state, ::ZoptWalkerBody const &body) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Walk::remove(::std::uint64_t walker) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Walk::set_targets(::rust::Slice<::ZoptLocation const> targets) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Walk::set_obstacles(::rust::Slice<::ZoptWalkObstacle const> obstacles) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Walk::count(::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Walk::update(double elapsed_s, ::rust::Slice<::ZoptActorState > states, ::std::size_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Walk::status(::std::uint64_t walker, ::std::uint32_t &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Walk::stats(::ZoptWalkStats &out) const noexcept { return ZoptStatus_FAILED; }
::std::uint32_t Walk::abandon() const noexcept { return ZoptStatus_FAILED; }
} // namespace zopt
