// Written by `cargo xtask generate`. Do not edit.

#include "ZombieCoreSettings.h"

namespace ZombieCoreToml
{
FString ToText(const bool bValue)
{
	return bValue ? TEXT("true") : TEXT("false");
}

FString ToText(const int32 Value)
{
	return FString::FromInt(Value);
}

FString ToText(const float Value)
{
	// Nine digits identify any float. Printf follows the C locale, which another library may have given a decimal comma.
	return FString::Printf(TEXT("%.9g"), static_cast<double>(Value)).Replace(TEXT(","), TEXT("."));
}

FString ToText(const EZombieGraphPolicy Value)
{
	switch (Value)
	{
	case EZombieGraphPolicy::Graded:
		return TEXT("\"graded\"");
	case EZombieGraphPolicy::Adaptive:
		return TEXT("\"adaptive\"");
	}
	return FString::FromInt(static_cast<int32>(Value));
}

FString ToText(const EZombieCpuVectorWidth Value)
{
	switch (Value)
	{
	case EZombieCpuVectorWidth::Widest:
		return TEXT("\"widest\"");
	case EZombieCpuVectorWidth::Narrow:
		return TEXT("\"narrow\"");
	case EZombieCpuVectorWidth::Plain:
		return TEXT("\"plain\"");
	}
	return FString::FromInt(static_cast<int32>(Value));
}

template <typename T>
void Add(FString& Toml, const TCHAR* Key, const T Value)
{
	Toml += FString::Printf(TEXT("%s = %s\n"), Key, *ToText(Value));
}
}

FString UZombieCoreSettings::ToToml() const
{
	FString Toml;
	ZombieCoreToml::Add(Toml, TEXT("zombies.lod0_distance_cm"), ZombiesLod0DistanceCm);
	ZombieCoreToml::Add(Toml, TEXT("zombies.lod1_distance_cm"), ZombiesLod1DistanceCm);
	ZombieCoreToml::Add(Toml, TEXT("zombies.lod2_distance_cm"), ZombiesLod2DistanceCm);
	ZombieCoreToml::Add(Toml, TEXT("zombies.lod3_distance_cm"), ZombiesLod3DistanceCm);
	ZombieCoreToml::Add(Toml, TEXT("zombies.lod_margin"), ZombiesLodMargin);
	ZombieCoreToml::Add(Toml, TEXT("zombies.distance_updates_per_frame"), ZombiesDistanceUpdatesPerFrame);
	ZombieCoreToml::Add(Toml, TEXT("zombies.movement_updates_per_frame"), ZombiesMovementUpdatesPerFrame);
	ZombieCoreToml::Add(Toml, TEXT("zombies.max_lap_frames"), ZombiesMaxLapFrames);
	ZombieCoreToml::Add(Toml, TEXT("zombies.view_margin_degrees"), ZombiesViewMarginDegrees);
	ZombieCoreToml::Add(Toml, TEXT("zombies.view_aspect_ratio"), ZombiesViewAspectRatio);
	ZombieCoreToml::Add(Toml, TEXT("zombies.remote_view_distance_cm"), ZombiesRemoteViewDistanceCm);
	ZombieCoreToml::Add(Toml, TEXT("zombies.bounds_radius_cm"), ZombiesBoundsRadiusCm);
	ZombieCoreToml::Add(Toml, TEXT("zombies.smoothed_ranks"), ZombiesSmoothedRanks);
	ZombieCoreToml::Add(Toml, TEXT("zombies.smoothing_frame_rate_hz"), ZombiesSmoothingFrameRateHz);
	ZombieCoreToml::Add(Toml, TEXT("zombies.manage_movement_iterations"), bZombiesManageMovementIterations);
	ZombieCoreToml::Add(Toml, TEXT("zombies.manage_movement_interval"), bZombiesManageMovementInterval);
	ZombieCoreToml::Add(Toml, TEXT("zombies.manage_mesh"), bZombiesManageMesh);
	ZombieCoreToml::Add(Toml, TEXT("zombies.manage_shadow"), bZombiesManageShadow);
	ZombieCoreToml::Add(Toml, TEXT("zombies.manage_hit_events"), bZombiesManageHitEvents);
	ZombieCoreToml::Add(Toml, TEXT("zombies.manage_rotation_smoothing"), bZombiesManageRotationSmoothing);
	ZombieCoreToml::Add(Toml, TEXT("lod0.max_movement_iterations"), Lod0MaxMovementIterations);
	ZombieCoreToml::Add(Toml, TEXT("lod0.movement_interval_s"), Lod0MovementIntervalS);
	ZombieCoreToml::Add(Toml, TEXT("lod0.mesh"), bLod0Mesh);
	ZombieCoreToml::Add(Toml, TEXT("lod0.shadow"), bLod0Shadow);
	ZombieCoreToml::Add(Toml, TEXT("lod0.hit_events"), bLod0HitEvents);
	ZombieCoreToml::Add(Toml, TEXT("lod1.max_movement_iterations"), Lod1MaxMovementIterations);
	ZombieCoreToml::Add(Toml, TEXT("lod1.movement_interval_s"), Lod1MovementIntervalS);
	ZombieCoreToml::Add(Toml, TEXT("lod1.mesh"), bLod1Mesh);
	ZombieCoreToml::Add(Toml, TEXT("lod1.shadow"), bLod1Shadow);
	ZombieCoreToml::Add(Toml, TEXT("lod1.hit_events"), bLod1HitEvents);
	ZombieCoreToml::Add(Toml, TEXT("lod2.max_movement_iterations"), Lod2MaxMovementIterations);
	ZombieCoreToml::Add(Toml, TEXT("lod2.movement_interval_s"), Lod2MovementIntervalS);
	ZombieCoreToml::Add(Toml, TEXT("lod2.mesh"), bLod2Mesh);
	ZombieCoreToml::Add(Toml, TEXT("lod2.shadow"), bLod2Shadow);
	ZombieCoreToml::Add(Toml, TEXT("lod2.hit_events"), bLod2HitEvents);
	ZombieCoreToml::Add(Toml, TEXT("lod3.max_movement_iterations"), Lod3MaxMovementIterations);
	ZombieCoreToml::Add(Toml, TEXT("lod3.movement_interval_s"), Lod3MovementIntervalS);
	ZombieCoreToml::Add(Toml, TEXT("lod3.mesh"), bLod3Mesh);
	ZombieCoreToml::Add(Toml, TEXT("lod3.shadow"), bLod3Shadow);
	ZombieCoreToml::Add(Toml, TEXT("lod3.hit_events"), bLod3HitEvents);
	ZombieCoreToml::Add(Toml, TEXT("invisible.max_movement_iterations"), InvisibleMaxMovementIterations);
	ZombieCoreToml::Add(Toml, TEXT("invisible.movement_interval_s"), InvisibleMovementIntervalS);
	ZombieCoreToml::Add(Toml, TEXT("invisible.mesh"), bInvisibleMesh);
	ZombieCoreToml::Add(Toml, TEXT("invisible.shadow"), bInvisibleShadow);
	ZombieCoreToml::Add(Toml, TEXT("invisible.hit_events"), bInvisibleHitEvents);
	ZombieCoreToml::Add(Toml, TEXT("grades.grade0_rate_hz"), GradesGrade0RateHz);
	ZombieCoreToml::Add(Toml, TEXT("grades.grade1_rate_hz"), GradesGrade1RateHz);
	ZombieCoreToml::Add(Toml, TEXT("grades.grade2_rate_hz"), GradesGrade2RateHz);
	ZombieCoreToml::Add(Toml, TEXT("grades.grade3_rate_hz"), GradesGrade3RateHz);
	ZombieCoreToml::Add(Toml, TEXT("grades.grade4_rate_hz"), GradesGrade4RateHz);
	ZombieCoreToml::Add(Toml, TEXT("grades.invisible_rate_hz"), GradesInvisibleRateHz);
	ZombieCoreToml::Add(Toml, TEXT("grades.last_promoted_rank"), GradesLastPromotedRank);
	ZombieCoreToml::Add(Toml, TEXT("grades.promotion"), GradesPromotion);
	ZombieCoreToml::Add(Toml, TEXT("grades.attacking_grade"), GradesAttackingGrade);
	ZombieCoreToml::Add(Toml, TEXT("corpses.settle_s"), CorpsesSettleS);
	ZombieCoreToml::Add(Toml, TEXT("corpses.rate_hz"), CorpsesRateHz);
	ZombieCoreToml::Add(Toml, TEXT("corpses.marked_rate_hz"), CorpsesMarkedRateHz);
	ZombieCoreToml::Add(Toml, TEXT("cache.enabled"), bCacheEnabled);
	ZombieCoreToml::Add(Toml, TEXT("cache.only_in_hordes"), bCacheOnlyInHordes);
	ZombieCoreToml::Add(Toml, TEXT("cache.min_zombies"), CacheMinZombies);
	ZombieCoreToml::Add(Toml, TEXT("cache.narrow_range_cm"), CacheNarrowRangeCm);
	ZombieCoreToml::Add(Toml, TEXT("cache.wide_range_cm"), CacheWideRangeCm);
	ZombieCoreToml::Add(Toml, TEXT("cache.max_approach_degrees"), CacheMaxApproachDegrees);
	ZombieCoreToml::Add(Toml, TEXT("cache.location_lifetime_s"), CacheLocationLifetimeS);
	ZombieCoreToml::Add(Toml, TEXT("cache.actor_lifetime_s"), CacheActorLifetimeS);
	ZombieCoreToml::Add(Toml, TEXT("cache.moving_actor_lifetime_s"), CacheMovingActorLifetimeS);
	ZombieCoreToml::Add(Toml, TEXT("cache.max_wait_s"), CacheMaxWaitS);
	ZombieCoreToml::Add(Toml, TEXT("cache.max_items"), CacheMaxItems);
	ZombieCoreToml::Add(Toml, TEXT("cache.all_matching_score_share"), CacheAllMatchingScoreShare);
	ZombieCoreToml::Add(Toml, TEXT("cache.max_answers_per_zombie"), CacheMaxAnswersPerZombie);
	ZombieCoreToml::Add(Toml, TEXT("pose.follow_aim"), bPoseFollowAim);
	ZombieCoreToml::Add(Toml, TEXT("pose.aim_half_angle_degrees"), PoseAimHalfAngleDegrees);
	ZombieCoreToml::Add(Toml, TEXT("pose.aim_margin_cm"), PoseAimMarginCm);
	ZombieCoreToml::Add(Toml, TEXT("pose.aim_linger_s"), PoseAimLingerS);
	ZombieCoreToml::Add(Toml, TEXT("pose.follow_notifies"), bPoseFollowNotifies);
	ZombieCoreToml::Add(Toml, TEXT("significance.lod0_base"), SignificanceLod0Base);
	ZombieCoreToml::Add(Toml, TEXT("significance.lod1_base"), SignificanceLod1Base);
	ZombieCoreToml::Add(Toml, TEXT("significance.lod2_base"), SignificanceLod2Base);
	ZombieCoreToml::Add(Toml, TEXT("significance.lod3_base"), SignificanceLod3Base);
	ZombieCoreToml::Add(Toml, TEXT("significance.invisible_base"), SignificanceInvisibleBase);
	ZombieCoreToml::Add(Toml, TEXT("significance.lod0_minimum"), SignificanceLod0Minimum);
	ZombieCoreToml::Add(Toml, TEXT("significance.lod1_minimum"), SignificanceLod1Minimum);
	ZombieCoreToml::Add(Toml, TEXT("significance.lod2_minimum"), SignificanceLod2Minimum);
	ZombieCoreToml::Add(Toml, TEXT("significance.lod3_minimum"), SignificanceLod3Minimum);
	ZombieCoreToml::Add(Toml, TEXT("significance.invisible_minimum"), SignificanceInvisibleMinimum);
	ZombieCoreToml::Add(Toml, TEXT("significance.angle_penalty"), SignificanceAnglePenalty);
	ZombieCoreToml::Add(Toml, TEXT("significance.attacking_bonus"), SignificanceAttackingBonus);
	ZombieCoreToml::Add(Toml, TEXT("significance.giant_bonus"), SignificanceGiantBonus);
	ZombieCoreToml::Add(Toml, TEXT("significance.tolerance"), SignificanceTolerance);
	ZombieCoreToml::Add(Toml, TEXT("significance.inactive_limit"), SignificanceInactiveLimit);
	ZombieCoreToml::Add(Toml, TEXT("significance.inactive_linger_s"), SignificanceInactiveLingerS);
	ZombieCoreToml::Add(Toml, TEXT("uro.review_interval_s"), UroReviewIntervalS);
	ZombieCoreToml::Add(Toml, TEXT("uro.frame_rate_hz"), UroFrameRateHz);
	ZombieCoreToml::Add(Toml, TEXT("uro.frame_rate_margin"), UroFrameRateMargin);
	ZombieCoreToml::Add(Toml, TEXT("uro.hold_s"), UroHoldS);
	ZombieCoreToml::Add(Toml, TEXT("events.reliable_attack_distance_cm"), EventsReliableAttackDistanceCm);
	ZombieCoreToml::Add(Toml, TEXT("events.reliable_hit_distance_cm"), EventsReliableHitDistanceCm);
	ZombieCoreToml::Add(Toml, TEXT("events.hit_details_distance_cm"), EventsHitDetailsDistanceCm);
	ZombieCoreToml::Add(Toml, TEXT("events.hits_per_message"), EventsHitsPerMessage);
	ZombieCoreToml::Add(Toml, TEXT("events.messages_per_frame"), EventsMessagesPerFrame);
	ZombieCoreToml::Add(Toml, TEXT("events.reliable_buffer_share"), EventsReliableBufferShare);
	ZombieCoreToml::Add(Toml, TEXT("events.max_reliable_wait_s"), EventsMaxReliableWaitS);
	ZombieCoreToml::Add(Toml, TEXT("events.max_unreliable_wait_s"), EventsMaxUnreliableWaitS);
	ZombieCoreToml::Add(Toml, TEXT("events.max_waiting_hits"), EventsMaxWaitingHits);
	ZombieCoreToml::Add(Toml, TEXT("events.max_montages_per_frame"), EventsMaxMontagesPerFrame);
	ZombieCoreToml::Add(Toml, TEXT("navigation.generation_radius_cm"), NavigationGenerationRadiusCm);
	ZombieCoreToml::Add(Toml, TEXT("navigation.removal_radius_cm"), NavigationRemovalRadiusCm);
	ZombieCoreToml::Add(Toml, TEXT("navigation.check_interval_s"), NavigationCheckIntervalS);
	ZombieCoreToml::Add(Toml, TEXT("navigation.building_range_cm"), NavigationBuildingRangeCm);
	ZombieCoreToml::Add(Toml, TEXT("navigation.spawner_range_cm"), NavigationSpawnerRangeCm);
	ZombieCoreToml::Add(Toml, TEXT("navigation.waypoint_reach_cm"), NavigationWaypointReachCm);
	ZombieCoreToml::Add(Toml, TEXT("navigation.retry_interval_s"), NavigationRetryIntervalS);
	ZombieCoreToml::Add(Toml, TEXT("navigation.give_up_after_s"), NavigationGiveUpAfterS);
	ZombieCoreToml::Add(Toml, TEXT("targeting.interval_s"), TargetingIntervalS);
	ZombieCoreToml::Add(Toml, TEXT("targeting.switch_margin"), TargetingSwitchMargin);
	ZombieCoreToml::Add(Toml, TEXT("graph.policy"), GraphPolicy);
	ZombieCoreToml::Add(Toml, TEXT("graph.rate_hz"), GraphRateHz);
	ZombieCoreToml::Add(Toml, TEXT("graph.cull_distance_cm"), GraphCullDistanceCm);
	ZombieCoreToml::Add(Toml, TEXT("graph.leave_margin"), GraphLeaveMargin);
	ZombieCoreToml::Add(Toml, TEXT("graph.max_scope_reach"), GraphMaxScopeReach);
	ZombieCoreToml::Add(Toml, TEXT("graph.cull_on_ground_plane"), bGraphCullOnGroundPlane);
	ZombieCoreToml::Add(Toml, TEXT("graph.priority"), GraphPriority);
	ZombieCoreToml::Add(Toml, TEXT("graph.distance_scale"), GraphDistanceScale);
	ZombieCoreToml::Add(Toml, TEXT("graph.starvation_scale"), GraphStarvationScale);
	ZombieCoreToml::Add(Toml, TEXT("graph.bias"), GraphBias);
	ZombieCoreToml::Add(Toml, TEXT("graph.linger_frames"), GraphLingerFrames);
	ZombieCoreToml::Add(Toml, TEXT("graph.max_sends_per_frame"), GraphMaxSendsPerFrame);
	ZombieCoreToml::Add(Toml, TEXT("graph.max_bytes_per_second"), GraphMaxBytesPerSecond);
	ZombieCoreToml::Add(Toml, TEXT("graph.uplink_bytes_per_second"), GraphUplinkBytesPerSecond);
	ZombieCoreToml::Add(Toml, TEXT("graph.max_enters_per_frame"), GraphMaxEntersPerFrame);
	ZombieCoreToml::Add(Toml, TEXT("graph.zombie_link_share"), GraphZombieLinkShare);
	ZombieCoreToml::Add(Toml, TEXT("graph.zombie_enters_per_frame"), GraphZombieEntersPerFrame);
	ZombieCoreToml::Add(Toml, TEXT("graph.assumed_send_bytes"), GraphAssumedSendBytes);
	ZombieCoreToml::Add(Toml, TEXT("graph.assumed_enter_bytes"), GraphAssumedEnterBytes);
	ZombieCoreToml::Add(Toml, TEXT("graph.max_channels"), GraphMaxChannels);
	ZombieCoreToml::Add(Toml, TEXT("graph.back_off"), bGraphBackOff);
	ZombieCoreToml::Add(Toml, TEXT("graph.back_off_after_s"), GraphBackOffAfterS);
	ZombieCoreToml::Add(Toml, TEXT("graph.back_off_rate_hz"), GraphBackOffRateHz);
	ZombieCoreToml::Add(Toml, TEXT("adaptive.max_error_px"), AdaptiveMaxErrorPx);
	ZombieCoreToml::Add(Toml, TEXT("adaptive.max_offscreen_error_px"), AdaptiveMaxOffscreenErrorPx);
	ZombieCoreToml::Add(Toml, TEXT("adaptive.guard_degrees"), AdaptiveGuardDegrees);
	ZombieCoreToml::Add(Toml, TEXT("adaptive.guard_degrees_per_s"), AdaptiveGuardDegreesPerS);
	ZombieCoreToml::Add(Toml, TEXT("adaptive.near_distance_cm"), AdaptiveNearDistanceCm);
	ZombieCoreToml::Add(Toml, TEXT("adaptive.max_turn_degrees"), AdaptiveMaxTurnDegrees);
	ZombieCoreToml::Add(Toml, TEXT("adaptive.max_gap_s"), AdaptiveMaxGapS);
	ZombieCoreToml::Add(Toml, TEXT("adaptive.unmarked_rate_hz"), AdaptiveUnmarkedRateHz);
	ZombieCoreToml::Add(Toml, TEXT("adaptive.overdue_s"), AdaptiveOverdueS);
	ZombieCoreToml::Add(Toml, TEXT("adaptive.attacker_distance_cm"), AdaptiveAttackerDistanceCm);
	ZombieCoreToml::Add(Toml, TEXT("stream.enabled"), bStreamEnabled);
	ZombieCoreToml::Add(Toml, TEXT("stream.floor_rate_hz"), StreamFloorRateHz);
	ZombieCoreToml::Add(Toml, TEXT("stream.repeat_above_loss"), StreamRepeatAboveLoss);
	ZombieCoreToml::Add(Toml, TEXT("stream.blend_s"), StreamBlendS);
	ZombieCoreToml::Add(Toml, TEXT("crowd.promote_distance_cm"), CrowdPromoteDistanceCm);
	ZombieCoreToml::Add(Toml, TEXT("crowd.demote_distance_cm"), CrowdDemoteDistanceCm);
	ZombieCoreToml::Add(Toml, TEXT("crowd.max_actors"), CrowdMaxActors);
	ZombieCoreToml::Add(Toml, TEXT("crowd.reserved_actors"), CrowdReservedActors);
	ZombieCoreToml::Add(Toml, TEXT("crowd.swaps_per_frame"), CrowdSwapsPerFrame);
	ZombieCoreToml::Add(Toml, TEXT("crowd.least_actor_s"), CrowdLeastActorS);
	ZombieCoreToml::Add(Toml, TEXT("crowd.corpse_actor_s"), CrowdCorpseActorS);
	ZombieCoreToml::Add(Toml, TEXT("crowd.takeover_share"), CrowdTakeoverShare);
	ZombieCoreToml::Add(Toml, TEXT("crowd.max_rewind_s"), CrowdMaxRewindS);
	ZombieCoreToml::Add(Toml, TEXT("crowd.shadow_distance_cm"), CrowdShadowDistanceCm);
	ZombieCoreToml::Add(Toml, TEXT("crowd.corpse_s"), CrowdCorpseS);
	ZombieCoreToml::Add(Toml, TEXT("crowd.max_corpses"), CrowdMaxCorpses);
	ZombieCoreToml::Add(Toml, TEXT("walk.stop_distance_cm"), WalkStopDistanceCm);
	ZombieCoreToml::Add(Toml, TEXT("walk.snap_cm"), WalkSnapCm);
	ZombieCoreToml::Add(Toml, TEXT("walk.target_snap_cm"), WalkTargetSnapCm);
	ZombieCoreToml::Add(Toml, TEXT("walk.max_way_cm"), WalkMaxWayCm);
	ZombieCoreToml::Add(Toml, TEXT("walk.search_interval_s"), WalkSearchIntervalS);
	ZombieCoreToml::Add(Toml, TEXT("walk.tiles_per_frame"), WalkTilesPerFrame);
	ZombieCoreToml::Add(Toml, TEXT("walk.max_invokers"), WalkMaxInvokers);
	ZombieCoreToml::Add(Toml, TEXT("recording.max_megabytes"), RecordingMaxMegabytes);
	ZombieCoreToml::Add(Toml, TEXT("recording.ring_s"), RecordingRingS);
	ZombieCoreToml::Add(Toml, TEXT("recording.ring_megabytes"), RecordingRingMegabytes);
	ZombieCoreToml::Add(Toml, TEXT("recording.saturation_s"), RecordingSaturationS);
	ZombieCoreToml::Add(Toml, TEXT("cpu.vector_width"), CpuVectorWidth);
	return Toml;
}
