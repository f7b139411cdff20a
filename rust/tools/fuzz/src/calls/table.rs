//! Every C function that takes no part in making or ending an object. A test keeps the list complete.

use zombie_optimize::*;

use super::Host;
use super::arguments::Function;

/// Each function is followed by a `_` for each of its arguments.
macro_rules! calls {
    ($($function:ident($($argument:tt)+))+) => {
        &[$(|host| ($function as unsafe extern "C" fn($($argument),+) -> Status).call_with_any(host)),+]
    };
}

pub(super) const CALLS: &[fn(&mut Host<'_>) -> Status] = calls! {
    zopt_query_cache_apply_settings(_ _ _) zopt_query_cache_update(_ _) zopt_query_cache_ask(_ _ _ _ _)
    zopt_query_cache_finish(_ _ _ _) zopt_query_cache_cancel(_ _) zopt_query_cache_take_replies(_ _ _ _)
    zopt_query_cache_forget_actor(_ _) zopt_query_cache_clear_area(_ _ _ _ _) zopt_query_cache_query_stats(_ _ _ _)
    zopt_query_cache_reset_query_stats(_) zopt_query_cache_stats(_ _) zopt_query_cache_report_actors(_ _ _)
    zopt_query_cache_select_items(_ _ _ _ _ _ _ _)
    zopt_crowd_apply_settings(_ _ _) zopt_crowd_set_kind(_ _ _) zopt_crowd_add(_ _ _ _) zopt_crowd_remove(_ _)
    zopt_crowd_move_actors(_ _ _) zopt_crowd_update(_ _ _ _ _ _ _) zopt_crowd_demand_actor(_ _ _)
    zopt_crowd_release_actor(_ _) zopt_crowd_set_holds(_ _ _) zopt_crowd_set_game_bits(_ _ _)
    zopt_crowd_set_health(_ _ _ _) zopt_crowd_damage(_ _ _ _) zopt_crowd_record(_ _ _) zopt_crowd_states(_ _ _ _)
    zopt_crowd_cast(_ _ _ _ _ _) zopt_crowd_stats(_ _) zopt_place_wave(_ _ _ _)
    zopt_crowd_view_apply_settings(_ _ _) zopt_crowd_view_set_kind(_ _ _) zopt_crowd_view_take_in(_ _ _)
    zopt_crowd_view_set_has_actor(_ _ _) zopt_crowd_view_update(_ _ _ _ _ _ _)
    zopt_crowd_view_write_instances(_ _ _ _ _ _) zopt_crowd_view_cast(_ _ _ _ _)
    zopt_events_apply_settings(_ _ _) zopt_events_update(_ _ _ _) zopt_events_delivery(_ _ _ _)
    zopt_events_queue_hits(_ _ _ _ _ _) zopt_events_next_hit_message(_ _ _ _ _) zopt_events_remove_connection(_ _)
    zopt_events_stats(_ _) zopt_events_has_reliable_room(_ _ _ _) zopt_events_max_montages_per_frame(_ _)
    zopt_hit_variant(_ _ _) zopt_hit_side(_ _ _) zopt_pick_hit_reaction(_ _ _ _ _)
    zopt_montage_start(_ _) zopt_montage_advance(_ _ _ _ _) zopt_watch_montage(_ _ _ _ _ _)
    zopt_manager_set_has_notifies(_ _ _) zopt_manager_inactive_animation(_ _ _ _)
    zopt_actor_extrapolation_s(_) zopt_stream_room(_ _) zopt_stream_rules(_)
    zopt_find_visible_moves(_ _ _ _ _ _ _ _)
    zopt_graph_apply_settings(_ _ _) zopt_graph_set_class(_ _ _) zopt_graph_add_actor(_ _ _)
    zopt_graph_remove_actor(_ _) zopt_graph_set_placement(_ _ _) zopt_graph_set_tuning(_ _ _)
    zopt_graph_set_dormancy(_ _ _) zopt_graph_signal(_ _ _) zopt_graph_move_actors(_ _ _) zopt_graph_set_rates(_ _ _)
    zopt_graph_add_connection(_ _) zopt_graph_remove_connection(_ _) zopt_graph_set_link(_ _ _)
    zopt_graph_set_groups(_ _ _ _) zopt_graph_set_levels(_ _ _ _) zopt_graph_set_focus(_ _ _ _)
    zopt_graph_set_connection_tuning(_ _ _ _) zopt_graph_set_relation(_ _ _ _) zopt_graph_holds(_ _ _ _)
    zopt_graph_is_relevant(_ _ _ _) zopt_graph_begin_frame(_ _) zopt_graph_gather(_ _ _ _ _ _ _ _ _)
    zopt_graph_report(_ _ _ _) zopt_graph_ask_why(_ _ _) zopt_graph_take_answer(_ _ _ _)
    zopt_graph_stop_recordings(_) zopt_graph_recording_status(_ _) zopt_graph_take_unnamed(_ _ _ _)
    zopt_graph_set_name(_ _ _ _) zopt_graph_set_streaming(_ _ _) zopt_graph_stream_time(_ _)
    zopt_graph_write_stream(_ _ _ _ _ _ _) zopt_graph_acknowledge(_ _ _ _) zopt_graph_stats(_ _)
    zopt_graph_stream_reserve_bytes(_ _ _ _) zopt_graph_waits_to_enter(_ _ _ _ _)
    zopt_check_settings(_ _) zopt_limit_fov(_ _)
    zopt_manager_apply_settings(_ _ _) zopt_manager_set_net_mode(_ _) zopt_manager_add_zombie(_ _ _)
    zopt_manager_remove_zombie(_ _) zopt_manager_set_profile(_ _ _) zopt_manager_move_actors(_ _ _)
    zopt_manager_update(_ _ _ _) zopt_manager_take_changes(_ _ _ _) zopt_manager_take_rates(_ _ _ _)
    zopt_manager_status(_ _ _) zopt_manager_update_animation(_ _) zopt_manager_set_in_combat(_ _ _)
    zopt_manager_request_pose(_ _ _) zopt_manager_find_stale_poses(_ _ _ _ _) zopt_manager_take_animations(_ _ _ _)
    zopt_manager_animation(_ _ _) zopt_manager_set_wave_targeting(_ _ _) zopt_manager_update_targets(_ _ _ _)
    zopt_manager_take_targets(_ _ _ _) zopt_manager_target(_ _ _) zopt_manager_stats(_ _)
    zopt_manager_set_legs(_ _ _) zopt_manager_set_cull_distance(_ _ _) zopt_manager_corpse_status(_ _ _ _)
    zopt_navigation_apply_settings(_ _ _) zopt_navigation_update(_ _ _ _) zopt_navigation_take_orders(_ _ _ _)
    zopt_navigation_begin_wave(_ _ _ _ _) zopt_navigation_end_wave(_ _) zopt_navigation_add_zombie(_ _ _)
    zopt_navigation_remove_zombie(_ _) zopt_navigation_report_move(_ _ _) zopt_navigation_set_site(_ _)
    zopt_navigation_remove_site(_ _) zopt_navigation_stats(_ _)
    zopt_recording_read(_ _ _ _)
    zopt_registry_issue(_ _) zopt_registry_release(_ _) zopt_registry_is_live(_ _ _)
    zopt_stream_decoder_apply_settings(_ _ _) zopt_stream_decoder_watch(_ _ _) zopt_stream_decoder_forget(_ _)
    zopt_stream_decoder_receive(_ _ _ _) zopt_stream_decoder_acknowledge(_ _ _ _)
    zopt_stream_decoder_render_time_s(_ _ _) zopt_stream_decoder_show(_ _ _ _ _)
    zopt_stream_decoder_extrapolate(_ _ _ _ _) zopt_stream_decoder_take_notices(_ _ _ _)
    zopt_stream_decoder_most_shown(_ _)
    zopt_uro_governor_apply_settings(_ _ _) zopt_uro_governor_update(_ _ _) zopt_uro_governor_decide(_ _ _)
    zopt_walk_apply_settings(_ _ _) zopt_walk_set_tile(_ _ _ _ _ _ _ _) zopt_walk_remove_tile(_ _)
    zopt_walk_clear_ground(_) zopt_walk_choose_tiles(_ _ _ _ _ _) zopt_walk_invokers(_ _ _ _)
    zopt_walk_nearest_ground(_ _ _ _) zopt_walk_add(_ _ _) zopt_walk_remove(_ _) zopt_walk_set_targets(_ _ _)
    zopt_walk_set_obstacles(_ _ _) zopt_walk_count(_ _) zopt_walk_update(_ _ _ _ _) zopt_walk_status(_ _ _)
    zopt_walk_stats(_ _)
};
