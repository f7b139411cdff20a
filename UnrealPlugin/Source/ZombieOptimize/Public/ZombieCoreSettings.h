// Written by `cargo xtask generate`. Do not edit.

#pragma once

#include "CoreMinimal.h"
#include "Engine/DeveloperSettings.h"
#include "ZombieCoreSettings.generated.h"

UENUM()
enum class EZombieGraphPolicy : uint8
{
	Graded,
	Adaptive,
};

UENUM()
enum class EZombieCpuVectorWidth : uint8
{
	Widest,
	Narrow,
	Plain,
};

/**
 * The settings of the Rust core. Read them through UZombieOptimizeSettings.
 * In DefaultGame.ini they belong to that class's section, [/Script/ZombieOptimize.ZombieOptimizeSettings].
 */
UCLASS(Abstract, Config = Game, DefaultConfig)
class ZOMBIEOPTIMIZE_API UZombieCoreSettings : public UDeveloperSettings
{
	GENERATED_BODY()

public:
	/** Returns these settings as the TOML text that the core takes. The core checks the values. */
	FString ToToml() const;

	/** A zombie nearer than this is in LOD0. (zombies.lod0_distance_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Zombies", meta = (DisplayName = "LOD0 Distance", ClampMin = "0", ClampMax = "1000000000", ForceUnits = "cm"))
	float ZombiesLod0DistanceCm = 600.0f;

	/** A zombie nearer than this is in LOD1 at worst, even out of view. (zombies.lod1_distance_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Zombies", meta = (DisplayName = "LOD1 Distance", ClampMin = "0", ClampMax = "1000000000", ForceUnits = "cm"))
	float ZombiesLod1DistanceCm = 1200.0f;

	/** A zombie nearer than this is in LOD2 at worst. (zombies.lod2_distance_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Zombies", meta = (DisplayName = "LOD2 Distance", ClampMin = "0", ClampMax = "1000000000", ForceUnits = "cm"))
	float ZombiesLod2DistanceCm = 3000.0f;

	/** A zombie nearer than this is in LOD3 at worst. From here on it is Invisible. (zombies.lod3_distance_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Zombies", meta = (DisplayName = "LOD3 Distance", ClampMin = "0", ClampMax = "1000000000", ForceUnits = "cm"))
	float ZombiesLod3DistanceCm = 10000.0f;

	/** How far past an edge a zombie goes before it takes the farther LOD, as a share of the edge's distance. Too small, and one that paces along the edge flips between two. (zombies.lod_margin) */
	UPROPERTY(Config, EditAnywhere, Category = "Zombies", meta = (DisplayName = "LOD Margin", ClampMin = "0", ClampMax = "1"))
	float ZombiesLodMargin = 0.05f;

	/** The most zombies measured in a frame. 0 is all of them. (zombies.distance_updates_per_frame) */
	UPROPERTY(Config, EditAnywhere, Category = "Zombies", meta = (DisplayName = "Distance Updates Per Frame", ClampMin = "0", ClampMax = "1048576"))
	int32 ZombiesDistanceUpdatesPerFrame = 64;

	/** The most zombies given a farther LOD's movement values in a frame. 0 is all that wait. (zombies.movement_updates_per_frame) */
	UPROPERTY(Config, EditAnywhere, Category = "Zombies", meta = (DisplayName = "Movement Updates Per Frame", ClampMin = "0", ClampMax = "1048576"))
	int32 ZombiesMovementUpdatesPerFrame = 50;

	/** Both limits grow with the horde, so that all of it is measured within this many frames. 0 keeps them fixed. (zombies.max_lap_frames) */
	UPROPERTY(Config, EditAnywhere, Category = "Zombies", meta = (DisplayName = "Max Lap Frames", ClampMin = "0", ClampMax = "10000"))
	int32 ZombiesMaxLapFrames = 5;

	/** Widens each camera's view on every side, to cover a quick turn. (zombies.view_margin_degrees) */
	UPROPERTY(Config, EditAnywhere, Category = "Zombies", meta = (DisplayName = "View Margin", ClampMin = "0", ClampMax = "180", ForceUnits = "deg"))
	float ZombiesViewMarginDegrees = 10.0f;

	/** Width over height of the tallest view that a player may have, so that its corners count as in view. (zombies.view_aspect_ratio) */
	UPROPERTY(Config, EditAnywhere, Category = "Zombies", meta = (DisplayName = "View Aspect Ratio", ClampMin = "0.1", ClampMax = "10"))
	float ZombiesViewAspectRatio = 1.33f;

	/** The least that a remote player sees, before zoom. A zombie whose cull distance is longer is seen as far as that. 0 is any distance. (zombies.remote_view_distance_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Zombies", meta = (DisplayName = "Remote View Distance", ClampMin = "0", ClampMax = "1000000000", ForceUnits = "cm"))
	float ZombiesRemoteViewDistanceCm = 16000.0f;

	/** The radius that the view test assumes for a zombie which gives none. (zombies.bounds_radius_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Zombies", meta = (DisplayName = "Bounds Radius", ClampMin = "0", ClampMax = "1000000", ForceUnits = "cm"))
	float ZombiesBoundsRadiusCm = 100.0f;

	/** Rotation is smoothed only for ranks below this. (zombies.smoothed_ranks) */
	UPROPERTY(Config, EditAnywhere, Category = "Zombies", meta = (DisplayName = "Smoothed Ranks", ClampMin = "0", ClampMax = "1048576"))
	int32 ZombiesSmoothedRanks = 30;

	/** Rotation is smoothed only while the average frame rate is above this. (zombies.smoothing_frame_rate_hz) */
	UPROPERTY(Config, EditAnywhere, Category = "Zombies", meta = (DisplayName = "Smoothing Frame Rate", ClampMin = "0", ClampMax = "1000", ForceUnits = "Hz"))
	float ZombiesSmoothingFrameRateHz = 30.0f;

	/** Lets the LOD cap movement iterations. (zombies.manage_movement_iterations) */
	UPROPERTY(Config, EditAnywhere, Category = "Zombies", meta = (DisplayName = "Manage Movement Iterations"))
	bool bZombiesManageMovementIterations = true;

	/** Lets the LOD lengthen the movement tick interval. (zombies.manage_movement_interval) */
	UPROPERTY(Config, EditAnywhere, Category = "Zombies", meta = (DisplayName = "Manage Movement Interval"))
	bool bZombiesManageMovementInterval = true;

	/** Lets the LOD hide the mesh and stop its bones' physics update. (zombies.manage_mesh) */
	UPROPERTY(Config, EditAnywhere, Category = "Zombies", meta = (DisplayName = "Manage Mesh"))
	bool bZombiesManageMesh = true;

	/** Lets the LOD switch off the shadow. (zombies.manage_shadow) */
	UPROPERTY(Config, EditAnywhere, Category = "Zombies", meta = (DisplayName = "Manage Shadow"))
	bool bZombiesManageShadow = true;

	/** Lets the LOD switch off the capsule's hit events for physics contacts. (zombies.manage_hit_events) */
	UPROPERTY(Config, EditAnywhere, Category = "Zombies", meta = (DisplayName = "Manage Hit Events"))
	bool bZombiesManageHitEvents = true;

	/** Lets rank and frame rate switch off rotation smoothing. (zombies.manage_rotation_smoothing) */
	UPROPERTY(Config, EditAnywhere, Category = "Zombies", meta = (DisplayName = "Manage Rotation Smoothing"))
	bool bZombiesManageRotationSmoothing = true;

	/** The most movement iterations in a tick. 0 leaves the zombie's own. (lod0.max_movement_iterations) */
	UPROPERTY(Config, EditAnywhere, Category = "LOD0", meta = (DisplayName = "Max Movement Iterations", ClampMin = "0", ClampMax = "25"))
	int32 Lod0MaxMovementIterations = 4;

	/** The time between movement ticks, unless the zombie is attacking, falling, in root motion, in a player's view, or within one such tick of a corner, its goal or a local camera's view. 0 is every frame. (lod0.movement_interval_s) */
	UPROPERTY(Config, EditAnywhere, Category = "LOD0", meta = (DisplayName = "Movement Interval", ClampMin = "0", ClampMax = "60", ForceUnits = "s"))
	float Lod0MovementIntervalS = 0.0f;

	/** Shows the mesh and poses its physics bodies. A zombie in view keeps both regardless. With this off, hide a zombie by its actor, since the mesh's own visibility is put back. (lod0.mesh) */
	UPROPERTY(Config, EditAnywhere, Category = "LOD0", meta = (DisplayName = "Mesh"))
	bool bLod0Mesh = true;

	/** Casts a shadow. (lod0.shadow) */
	UPROPERTY(Config, EditAnywhere, Category = "LOD0", meta = (DisplayName = "Shadow"))
	bool bLod0Shadow = true;

	/** Raises the capsule's hit events for physics contacts. Those of the character's own movement always fire. (lod0.hit_events) */
	UPROPERTY(Config, EditAnywhere, Category = "LOD0", meta = (DisplayName = "Hit Events"))
	bool bLod0HitEvents = true;

	/** The most movement iterations in a tick. 0 leaves the zombie's own. (lod1.max_movement_iterations) */
	UPROPERTY(Config, EditAnywhere, Category = "LOD1", meta = (DisplayName = "Max Movement Iterations", ClampMin = "0", ClampMax = "25"))
	int32 Lod1MaxMovementIterations = 2;

	/** The time between movement ticks, unless the zombie is attacking, falling, in root motion, in a player's view, or within one such tick of a corner, its goal or a local camera's view. 0 is every frame. (lod1.movement_interval_s) */
	UPROPERTY(Config, EditAnywhere, Category = "LOD1", meta = (DisplayName = "Movement Interval", ClampMin = "0", ClampMax = "60", ForceUnits = "s"))
	float Lod1MovementIntervalS = 0.0f;

	/** Shows the mesh and poses its physics bodies. A zombie in view keeps both regardless. With this off, hide a zombie by its actor, since the mesh's own visibility is put back. (lod1.mesh) */
	UPROPERTY(Config, EditAnywhere, Category = "LOD1", meta = (DisplayName = "Mesh"))
	bool bLod1Mesh = true;

	/** Casts a shadow. (lod1.shadow) */
	UPROPERTY(Config, EditAnywhere, Category = "LOD1", meta = (DisplayName = "Shadow"))
	bool bLod1Shadow = false;

	/** Raises the capsule's hit events for physics contacts. Those of the character's own movement always fire. (lod1.hit_events) */
	UPROPERTY(Config, EditAnywhere, Category = "LOD1", meta = (DisplayName = "Hit Events"))
	bool bLod1HitEvents = true;

	/** The most movement iterations in a tick. 0 leaves the zombie's own. (lod2.max_movement_iterations) */
	UPROPERTY(Config, EditAnywhere, Category = "LOD2", meta = (DisplayName = "Max Movement Iterations", ClampMin = "0", ClampMax = "25"))
	int32 Lod2MaxMovementIterations = 2;

	/** The time between movement ticks, unless the zombie is attacking, falling, in root motion, in a player's view, or within one such tick of a corner, its goal or a local camera's view. 0 is every frame. (lod2.movement_interval_s) */
	UPROPERTY(Config, EditAnywhere, Category = "LOD2", meta = (DisplayName = "Movement Interval", ClampMin = "0", ClampMax = "60", ForceUnits = "s"))
	float Lod2MovementIntervalS = 0.0f;

	/** Shows the mesh and poses its physics bodies. A zombie in view keeps both regardless. With this off, hide a zombie by its actor, since the mesh's own visibility is put back. (lod2.mesh) */
	UPROPERTY(Config, EditAnywhere, Category = "LOD2", meta = (DisplayName = "Mesh"))
	bool bLod2Mesh = true;

	/** Casts a shadow. (lod2.shadow) */
	UPROPERTY(Config, EditAnywhere, Category = "LOD2", meta = (DisplayName = "Shadow"))
	bool bLod2Shadow = false;

	/** Raises the capsule's hit events for physics contacts. Those of the character's own movement always fire. (lod2.hit_events) */
	UPROPERTY(Config, EditAnywhere, Category = "LOD2", meta = (DisplayName = "Hit Events"))
	bool bLod2HitEvents = false;

	/** The most movement iterations in a tick. 0 leaves the zombie's own. (lod3.max_movement_iterations) */
	UPROPERTY(Config, EditAnywhere, Category = "LOD3", meta = (DisplayName = "Max Movement Iterations", ClampMin = "0", ClampMax = "25"))
	int32 Lod3MaxMovementIterations = 1;

	/** The time between movement ticks, unless the zombie is attacking, falling, in root motion, in a player's view, or within one such tick of a corner, its goal or a local camera's view. 0 is every frame. (lod3.movement_interval_s) */
	UPROPERTY(Config, EditAnywhere, Category = "LOD3", meta = (DisplayName = "Movement Interval", ClampMin = "0", ClampMax = "60", ForceUnits = "s"))
	float Lod3MovementIntervalS = 0.0f;

	/** Shows the mesh and poses its physics bodies. A zombie in view keeps both regardless. With this off, hide a zombie by its actor, since the mesh's own visibility is put back. (lod3.mesh) */
	UPROPERTY(Config, EditAnywhere, Category = "LOD3", meta = (DisplayName = "Mesh"))
	bool bLod3Mesh = true;

	/** Casts a shadow. (lod3.shadow) */
	UPROPERTY(Config, EditAnywhere, Category = "LOD3", meta = (DisplayName = "Shadow"))
	bool bLod3Shadow = false;

	/** Raises the capsule's hit events for physics contacts. Those of the character's own movement always fire. (lod3.hit_events) */
	UPROPERTY(Config, EditAnywhere, Category = "LOD3", meta = (DisplayName = "Hit Events"))
	bool bLod3HitEvents = false;

	/** The most movement iterations in a tick. 0 leaves the zombie's own. (invisible.max_movement_iterations) */
	UPROPERTY(Config, EditAnywhere, Category = "Invisible", meta = (DisplayName = "Max Movement Iterations", ClampMin = "0", ClampMax = "25"))
	int32 InvisibleMaxMovementIterations = 2;

	/** The time between movement ticks, unless the zombie is attacking, falling, in root motion, in a player's view, or within one such tick of a corner, its goal or a local camera's view. 0 is every frame. (invisible.movement_interval_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Invisible", meta = (DisplayName = "Movement Interval", ClampMin = "0", ClampMax = "60", ForceUnits = "s"))
	float InvisibleMovementIntervalS = 1.0f;

	/** Shows the mesh and poses its physics bodies. A zombie in view keeps both regardless. With this off, hide a zombie by its actor, since the mesh's own visibility is put back. (invisible.mesh) */
	UPROPERTY(Config, EditAnywhere, Category = "Invisible", meta = (DisplayName = "Mesh"))
	bool bInvisibleMesh = true;

	/** Casts a shadow. (invisible.shadow) */
	UPROPERTY(Config, EditAnywhere, Category = "Invisible", meta = (DisplayName = "Shadow"))
	bool bInvisibleShadow = false;

	/** Raises the capsule's hit events for physics contacts. Those of the character's own movement always fire. (invisible.hit_events) */
	UPROPERTY(Config, EditAnywhere, Category = "Invisible", meta = (DisplayName = "Hit Events"))
	bool bInvisibleHitEvents = false;

	/** Sends a second at grade 0. 0 is every frame. (grades.grade0_rate_hz) */
	UPROPERTY(Config, EditAnywhere, Category = "Grades", meta = (DisplayName = "Grade0 Rate", ClampMin = "0", ClampMax = "10000", ForceUnits = "Hz"))
	float GradesGrade0RateHz = 12.0f;

	/** Sends a second at grade 1. 0 is every frame. (grades.grade1_rate_hz) */
	UPROPERTY(Config, EditAnywhere, Category = "Grades", meta = (DisplayName = "Grade1 Rate", ClampMin = "0", ClampMax = "10000", ForceUnits = "Hz"))
	float GradesGrade1RateHz = 8.0f;

	/** Sends a second at grade 2. 0 is every frame. (grades.grade2_rate_hz) */
	UPROPERTY(Config, EditAnywhere, Category = "Grades", meta = (DisplayName = "Grade2 Rate", ClampMin = "0", ClampMax = "10000", ForceUnits = "Hz"))
	float GradesGrade2RateHz = 6.0f;

	/** Sends a second at grade 3. 0 is every frame. (grades.grade3_rate_hz) */
	UPROPERTY(Config, EditAnywhere, Category = "Grades", meta = (DisplayName = "Grade3 Rate", ClampMin = "0", ClampMax = "10000", ForceUnits = "Hz"))
	float GradesGrade3RateHz = 4.0f;

	/** Sends a second at grade 4, which only a pinned zombie has. 0 is every frame. (grades.grade4_rate_hz) */
	UPROPERTY(Config, EditAnywhere, Category = "Grades", meta = (DisplayName = "Grade4 Rate", ClampMin = "0", ClampMax = "10000", ForceUnits = "Hz"))
	float GradesGrade4RateHz = 3.0f;

	/** Sends a second for an Invisible zombie. 0 is every frame. (grades.invisible_rate_hz) */
	UPROPERTY(Config, EditAnywhere, Category = "Grades", meta = (DisplayName = "Invisible Rate", ClampMin = "0", ClampMax = "10000", ForceUnits = "Hz"))
	float GradesInvisibleRateHz = 1.0f;

	/** A zombie of this rank or less is promoted. (grades.last_promoted_rank) */
	UPROPERTY(Config, EditAnywhere, Category = "Grades", meta = (DisplayName = "Last Promoted Rank", ClampMin = "0", ClampMax = "1048576"))
	int32 GradesLastPromotedRank = 30;

	/** How many grades a promoted zombie gains. 0 switches promotion off. (grades.promotion) */
	UPROPERTY(Config, EditAnywhere, Category = "Grades", meta = (DisplayName = "Promotion", ClampMin = "0", ClampMax = "4"))
	int32 GradesPromotion = 2;

	/** The slowest grade of an attacking zombie that is not Invisible. (grades.attacking_grade) */
	UPROPERTY(Config, EditAnywhere, Category = "Grades", meta = (DisplayName = "Attacking Grade", ClampMin = "0", ClampMax = "4"))
	int32 GradesAttackingGrade = 2;

	/** How long a corpse lies still and unchanged before it counts as settled. (corpses.settle_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Corpses", meta = (DisplayName = "Settle", ClampMin = "0", ClampMax = "3600", ForceUnits = "s"))
	float CorpsesSettleS = 2.0f;

	/** Sends a second for a settled corpse. Without the graph, a player who comes in range waits up to a period for it. (corpses.rate_hz) */
	UPROPERTY(Config, EditAnywhere, Category = "Corpses", meta = (DisplayName = "Rate", ClampMin = "0.01", ClampMax = "1000", ForceUnits = "Hz"))
	float CorpsesRateHz = 0.5f;

	/** The same under the graph, for a class that marks its changes. (corpses.marked_rate_hz) */
	UPROPERTY(Config, EditAnywhere, Category = "Corpses", meta = (DisplayName = "Marked Rate", ClampMin = "0.01", ClampMax = "1000", ForceUnits = "Hz"))
	float CorpsesMarkedRateHz = 0.05f;

	/** Lets zombies share the answers to their queries. When off, each runs its own and none is kept. (cache.enabled) */
	UPROPERTY(Config, EditAnywhere, Category = "Cache", meta = (DisplayName = "Enabled"))
	bool bCacheEnabled = true;

	/** Allows reuse only in a horde of at least Min Zombies. A few zombies can afford answers of their own. (cache.only_in_hordes) */
	UPROPERTY(Config, EditAnywhere, Category = "Cache", meta = (DisplayName = "Only In Hordes"))
	bool bCacheOnlyInHordes = true;

	/** The smallest horde that reuses answers, while Only In Hordes is on. (cache.min_zombies) */
	UPROPERTY(Config, EditAnywhere, Category = "Cache", meta = (DisplayName = "Min Zombies", ClampMin = "0", ClampMax = "1048576"))
	int32 CacheMinZombies = 100;

	/** A narrow query reuses the answer of a zombie that is nearer than this, and asked from nearer than this, while its target has moved by less. (cache.narrow_range_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Cache", meta = (DisplayName = "Narrow Range", ClampMin = "1", ClampMax = "1000000000", ForceUnits = "cm"))
	float CacheNarrowRangeCm = 300.0f;

	/** The same for a wide query. (cache.wide_range_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Cache", meta = (DisplayName = "Wide Range", ClampMin = "1", ClampMax = "1000000000", ForceUnits = "cm"))
	float CacheWideRangeCm = 1000.0f;

	/** The most that two zombies' directions to their target may differ in a similar approach. (cache.max_approach_degrees) */
	UPROPERTY(Config, EditAnywhere, Category = "Cache", meta = (DisplayName = "Max Approach", ClampMin = "0", ClampMax = "180", ForceUnits = "deg"))
	float CacheMaxApproachDegrees = 30.0f;

	/** How long an answer that names locations lasts. (cache.location_lifetime_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Cache", meta = (DisplayName = "Location Lifetime", ClampMin = "0", ClampMax = "1000000", ForceUnits = "s"))
	float CacheLocationLifetimeS = 30.0f;

	/** The longest that an answer lasts if it names any actor, even a building. 0 sets no limit. (cache.actor_lifetime_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Cache", meta = (DisplayName = "Actor Lifetime", ClampMin = "0", ClampMax = "1000000", ForceUnits = "s"))
	float CacheActorLifetimeS = 0.0f;

	/** The longest that an answer lasts if it names an actor that moves, such as a player. 0 sets no limit. (cache.moving_actor_lifetime_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Cache", meta = (DisplayName = "Moving Actor Lifetime", ClampMin = "0", ClampMax = "1000000", ForceUnits = "s"))
	float CacheMovingActorLifetimeS = 2.0f;

	/** How long a zombie waits for others' queries before it runs its own. 0 never waits. (cache.max_wait_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Cache", meta = (DisplayName = "Max Wait", ClampMin = "0", ClampMax = "3600", ForceUnits = "s"))
	float CacheMaxWaitS = 2.0f;

	/** How many of an answer's best items are kept and handed out in turn. (cache.max_items) */
	UPROPERTY(Config, EditAnywhere, Category = "Cache", meta = (DisplayName = "Max Items", ClampMin = "1", ClampMax = "65535"))
	int32 CacheMaxItems = 64;

	/** An All Matching query hands out only the items that reach this share of its best score. Lower spreads zombies further, over worse items, and 0 keeps all. (cache.all_matching_score_share) */
	UPROPERTY(Config, EditAnywhere, Category = "Cache", meta = (DisplayName = "All Matching Score Share", ClampMin = "0", ClampMax = "1"))
	float CacheAllMatchingScoreShare = 0.75f;

	/** The most answers that one zombie holds. Past it, its oldest goes. (cache.max_answers_per_zombie) */
	UPROPERTY(Config, EditAnywhere, Category = "Cache", meta = (DisplayName = "Max Answers Per Zombie", ClampMin = "1", ClampMax = "64"))
	int32 CacheMaxAnswersPerZombie = 8;

	/** A server refreshes the bones of a zombie near a player's line of aim, since they are its hitboxes. (pose.follow_aim) */
	UPROPERTY(Config, EditAnywhere, Category = "Pose", meta = (DisplayName = "Follow Aim"))
	bool bPoseFollowAim = true;

	/** How far to each side of a line of aim still counts as near it. Wider covers a quicker turn, and ticks more poses. (pose.aim_half_angle_degrees) */
	UPROPERTY(Config, EditAnywhere, Category = "Pose", meta = (DisplayName = "Aim Half Angle", ClampMin = "0", ClampMax = "80", ForceUnits = "deg"))
	float PoseAimHalfAngleDegrees = 3.0f;

	/** Added to a zombie's bounds in that test, which matters most close up. (pose.aim_margin_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Pose", meta = (DisplayName = "Aim Margin", ClampMin = "0", ClampMax = "1000000", ForceUnits = "cm"))
	float PoseAimMarginCm = 50.0f;

	/** How long bones stay fresh after the aim has moved on, or after a shot passed by. (pose.aim_linger_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Pose", meta = (DisplayName = "Aim Linger", ClampMin = "0", ClampMax = "3600", ForceUnits = "s"))
	float PoseAimLingerS = 0.25f;

	/** A server refreshes the bones of a zombie whose montage has notifies, since those may read them. (pose.follow_notifies) */
	UPROPERTY(Config, EditAnywhere, Category = "Pose", meta = (DisplayName = "Follow Notifies"))
	bool bPoseFollowNotifies = true;

	/** What a zombie in LOD0 starts from. A machine that is not a pure client scales it down by rank. (significance.lod0_base) */
	UPROPERTY(Config, EditAnywhere, Category = "Significance", meta = (DisplayName = "LOD0 Base", ClampMin = "0", ClampMax = "1000"))
	float SignificanceLod0Base = 1.0f;

	/** What a zombie in LOD1 starts from. (significance.lod1_base) */
	UPROPERTY(Config, EditAnywhere, Category = "Significance", meta = (DisplayName = "LOD1 Base", ClampMin = "0", ClampMax = "1000"))
	float SignificanceLod1Base = 0.8f;

	/** What a zombie in LOD2 starts from. (significance.lod2_base) */
	UPROPERTY(Config, EditAnywhere, Category = "Significance", meta = (DisplayName = "LOD2 Base", ClampMin = "0", ClampMax = "1000"))
	float SignificanceLod2Base = 0.6f;

	/** What a zombie in LOD3 starts from. (significance.lod3_base) */
	UPROPERTY(Config, EditAnywhere, Category = "Significance", meta = (DisplayName = "LOD3 Base", ClampMin = "0", ClampMax = "1000"))
	float SignificanceLod3Base = 0.4f;

	/** What an Invisible zombie starts from. (significance.invisible_base) */
	UPROPERTY(Config, EditAnywhere, Category = "Significance", meta = (DisplayName = "Invisible Base", ClampMin = "0", ClampMax = "1000"))
	float SignificanceInvisibleBase = 0.0f;

	/** The least that rank can leave in LOD0. (significance.lod0_minimum) */
	UPROPERTY(Config, EditAnywhere, Category = "Significance", meta = (DisplayName = "LOD0 Minimum", ClampMin = "0", ClampMax = "1000"))
	float SignificanceLod0Minimum = 0.4f;

	/** The least that rank can leave in LOD1. (significance.lod1_minimum) */
	UPROPERTY(Config, EditAnywhere, Category = "Significance", meta = (DisplayName = "LOD1 Minimum", ClampMin = "0", ClampMax = "1000"))
	float SignificanceLod1Minimum = 0.3f;

	/** The least that rank can leave in LOD2. (significance.lod2_minimum) */
	UPROPERTY(Config, EditAnywhere, Category = "Significance", meta = (DisplayName = "LOD2 Minimum", ClampMin = "0", ClampMax = "1000"))
	float SignificanceLod2Minimum = 0.2f;

	/** The least that rank can leave in LOD3. (significance.lod3_minimum) */
	UPROPERTY(Config, EditAnywhere, Category = "Significance", meta = (DisplayName = "LOD3 Minimum", ClampMin = "0", ClampMax = "1000"))
	float SignificanceLod3Minimum = 0.1f;

	/** The least that rank can leave an Invisible zombie. (significance.invisible_minimum) */
	UPROPERTY(Config, EditAnywhere, Category = "Significance", meta = (DisplayName = "Invisible Minimum", ClampMin = "0", ClampMax = "1000"))
	float SignificanceInvisibleMinimum = 0.0f;

	/** Taken off a zombie straight behind the camera. One at its side loses half, and one straight ahead nothing. (significance.angle_penalty) */
	UPROPERTY(Config, EditAnywhere, Category = "Significance", meta = (DisplayName = "Angle Penalty", ClampMin = "0", ClampMax = "1000"))
	float SignificanceAnglePenalty = 0.6f;

	/** Added while it attacks. (significance.attacking_bonus) */
	UPROPERTY(Config, EditAnywhere, Category = "Significance", meta = (DisplayName = "Attacking Bonus", ClampMin = "0", ClampMax = "1000"))
	float SignificanceAttackingBonus = 2.0f;

	/** Added for a giant. (significance.giant_bonus) */
	UPROPERTY(Config, EditAnywhere, Category = "Significance", meta = (DisplayName = "Giant Bonus", ClampMin = "0", ClampMax = "1000"))
	float SignificanceGiantBonus = 1.0f;

	/** A change no larger than this is not reported, which spares the engine a call. (significance.tolerance) */
	UPROPERTY(Config, EditAnywhere, Category = "Significance", meta = (DisplayName = "Tolerance", ClampMin = "0", ClampMax = "1000"))
	float SignificanceTolerance = 0.01f;

	/** The most that a zombie keeps when it dies or is pooled. (significance.inactive_limit) */
	UPROPERTY(Config, EditAnywhere, Category = "Significance", meta = (DisplayName = "Inactive Limit", ClampMin = "0", ClampMax = "3000"))
	float SignificanceInactiveLimit = 1.0f;

	/** How long it keeps that, for its death to play. Then it has 0, and its graph runs only while it is seen. (significance.inactive_linger_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Significance", meta = (DisplayName = "Inactive Linger", ClampMin = "0", ClampMax = "1000000000", ForceUnits = "s"))
	float SignificanceInactiveLingerS = 3.0f;

	/** The time between reviews of the decorative meshes. The frame rate is averaged over it. (uro.review_interval_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Uro", meta = (DisplayName = "Review Interval", ClampMin = "0.01", ClampMax = "3600", ForceUnits = "s"))
	float UroReviewIntervalS = 1.0f;

	/** Update Rate Optimization goes off when the average frame rate is above this. (uro.frame_rate_hz) */
	UPROPERTY(Config, EditAnywhere, Category = "Uro", meta = (DisplayName = "Frame Rate", ClampMin = "0", ClampMax = "10000", ForceUnits = "Hz"))
	float UroFrameRateHz = 60.0f;

	/** It comes back on when the rate is this share below that. (uro.frame_rate_margin) */
	UPROPERTY(Config, EditAnywhere, Category = "Uro", meta = (DisplayName = "Frame Rate Margin", ClampMin = "0", ClampMax = "1"))
	float UroFrameRateMargin = 0.1f;

	/** Having come back, it stays on this long, since it may itself be what lifts the rate. (uro.hold_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Uro", meta = (DisplayName = "Hold", ClampMin = "0", ClampMax = "3600", ForceUnits = "s"))
	float UroHoldS = 10.0f;

	/** An attack's multicast is reliable if any player is nearer than this. (events.reliable_attack_distance_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Events", meta = (DisplayName = "Reliable Attack Distance", ClampMin = "0", ClampMax = "1000000000", ForceUnits = "cm"))
	float EventsReliableAttackDistanceCm = 200.0f;

	/** A hit's multicast is reliable if any player is nearer than this. So are its details, for such a player. (events.reliable_hit_distance_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Events", meta = (DisplayName = "Reliable Hit Distance", ClampMin = "0", ClampMax = "1000000000", ForceUnits = "cm"))
	float EventsReliableHitDistanceCm = 1000.0f;

	/** A connection gets the details of hits nearer than this. (events.hit_details_distance_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Events", meta = (DisplayName = "Hit Details Distance", ClampMin = "0", ClampMax = "1000000000", ForceUnits = "cm"))
	float EventsHitDetailsDistanceCm = 15000.0f;

	/** The most hits in one message. Keep a message within one packet. (events.hits_per_message) */
	UPROPERTY(Config, EditAnywhere, Category = "Events", meta = (DisplayName = "Hits Per Message", ClampMin = "1", ClampMax = "64"))
	int32 EventsHitsPerMessage = 16;

	/** The most messages of hits to one connection in a frame. (events.messages_per_frame) */
	UPROPERTY(Config, EditAnywhere, Category = "Events", meta = (DisplayName = "Messages Per Frame", ClampMin = "1", ClampMax = "1000"))
	int32 EventsMessagesPerFrame = 4;

	/** Once a channel's reliable buffer is this full, reliable hits wait and montages go unreliably. The rest is left for the game's own calls. (events.reliable_buffer_share) */
	UPROPERTY(Config, EditAnywhere, Category = "Events", meta = (DisplayName = "Reliable Buffer Share", ClampMin = "0.05", ClampMax = "0.9"))
	float EventsReliableBufferShare = 0.5f;

	/** A reliable hit that has waited this long is dropped. (events.max_reliable_wait_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Events", meta = (DisplayName = "Max Reliable Wait", ClampMin = "0", ClampMax = "3600", ForceUnits = "s"))
	float EventsMaxReliableWaitS = 15.0f;

	/** An unreliable hit that has waited this long is dropped. (events.max_unreliable_wait_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Events", meta = (DisplayName = "Max Unreliable Wait", ClampMin = "0", ClampMax = "3600", ForceUnits = "s"))
	float EventsMaxUnreliableWaitS = 1.0f;

	/** The most reliable hits that wait for one connection, and the most unreliable ones. Past it, the oldest goes. (events.max_waiting_hits) */
	UPROPERTY(Config, EditAnywhere, Category = "Events", meta = (DisplayName = "Max Waiting Hits", ClampMin = "1", ClampMax = "1048576"))
	int32 EventsMaxWaitingHits = 16384;

	/** The most events that one zombie sends in a frame. Past it, the oldest go. Keep them within one packet. (events.max_montages_per_frame) */
	UPROPERTY(Config, EditAnywhere, Category = "Events", meta = (DisplayName = "Max Montages Per Frame", ClampMin = "1", ClampMax = "256"))
	int32 EventsMaxMontagesPerFrame = 32;

	/** An invoker builds navmesh this far around it. An actor's own invoker component keeps its own radii. (navigation.generation_radius_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Navigation", meta = (DisplayName = "Generation Radius", ClampMin = "1", ClampMax = "1000000000", ForceUnits = "cm"))
	float NavigationGenerationRadiusCm = 3000.0f;

	/** It keeps navmesh this far around it, and at least as far as it builds. (navigation.removal_radius_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Navigation", meta = (DisplayName = "Removal Radius", ClampMin = "1", ClampMax = "1000000000", ForceUnits = "cm"))
	float NavigationRemovalRadiusCm = 5000.0f;

	/** The time between checks of each building, spawner and waypoint. (navigation.check_interval_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Navigation", meta = (DisplayName = "Check Interval", ClampMin = "0.01", ClampMax = "3600", ForceUnits = "s"))
	float NavigationCheckIntervalS = 1.0f;

	/** During a wave, a building's invoker is on while a player is within this. (navigation.building_range_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Navigation", meta = (DisplayName = "Building Range", ClampMin = "0", ClampMax = "1000000000", ForceUnits = "cm"))
	float NavigationBuildingRangeCm = 50000.0f;

	/** The same for a spawner that can spawn, and has no range of its own. (navigation.spawner_range_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Navigation", meta = (DisplayName = "Spawner Range", ClampMin = "0", ClampMax = "1000000000", ForceUnits = "cm"))
	float NavigationSpawnerRangeCm = 15000.0f;

	/** A zombie has reached a waypoint within this, over the ground. Keep it under Generation Radius, so that the zombie's own invoker takes over. (navigation.waypoint_reach_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Navigation", meta = (DisplayName = "Waypoint Reach", ClampMin = "0", ClampMax = "1000000000", ForceUnits = "cm"))
	float NavigationWaypointReachCm = 2000.0f;

	/** The time from a failed move request to its retry. (navigation.retry_interval_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Navigation", meta = (DisplayName = "Retry Interval", ClampMin = "0", ClampMax = "3600", ForceUnits = "s"))
	float NavigationRetryIntervalS = 0.5f;

	/** A move request that has failed or got no farther for this long is given up, as its goal may be out of reach. 0 never gives up. (navigation.give_up_after_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Navigation", meta = (DisplayName = "Give Up After", ClampMin = "0", ClampMax = "1000000", ForceUnits = "s"))
	float NavigationGiveUpAfterS = 30.0f;

	/** The time between choices of one wave zombie's target. (targeting.interval_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Targeting", meta = (DisplayName = "Interval", ClampMin = "0.01", ClampMax = "3600", ForceUnits = "s"))
	float TargetingIntervalS = 0.5f;

	/** A zombie keeps its target until another is nearer by more than this share, as a new target aborts its task. (targeting.switch_margin) */
	UPROPERTY(Config, EditAnywhere, Category = "Targeting", meta = (DisplayName = "Switch Margin", ClampMin = "0", ClampMax = "1"))
	float TargetingSwitchMargin = 0.05f;

	/** When a zombie is due for a connection: Graded at the rate of its grade, or Adaptive when that client would show it out of place. (graph.policy) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Policy"))
	EZombieGraphPolicy GraphPolicy = EZombieGraphPolicy::Adaptive;

	/** Sends a second for an actor whose class sets no rate. 0 is every frame. (graph.rate_hz) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Rate", ClampMin = "0", ClampMax = "10000", ForceUnits = "Hz"))
	float GraphRateHz = 0.0f;

	/** How near a viewer must be for an actor whose class sets no cull distance. 0 is any distance. (graph.cull_distance_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Cull Distance", ClampMin = "0", ClampMax = "10000000000000", ForceUnits = "cm"))
	float GraphCullDistanceCm = 15000.0f;

	/** How far past its cull distance an actor goes before it leaves, as a share of that distance. Too small, and an actor on the edge is spawned again and again. (graph.leave_margin) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Leave Margin", ClampMin = "0", ClampMax = "1"))
	float GraphLeaveMargin = 0.05f;

	/** The most that a scope multiplies the cull distance of the zombies in its view. A field of view of 53 degrees or less counts as a scope. 1 switches this off. (graph.max_scope_reach) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Max Scope Reach", ClampMin = "1", ClampMax = "8"))
	float GraphMaxScopeReach = 2.0f;

	/** Ignores height when culling. (graph.cull_on_ground_plane) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Cull On Ground Plane"))
	bool bGraphCullOnGroundPlane = false;

	/** Multiplies the score of an actor whose class sets no priority. Higher scores are sent first. (graph.priority) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Priority", ClampMin = "0", ClampMax = "10000"))
	float GraphPriority = 1.0f;

	/** How much being near a viewer adds to the score. (graph.distance_scale) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Distance Scale", ClampMin = "0", ClampMax = "10000"))
	float GraphDistanceScale = 1.0f;

	/** How much each period since the last send adds to the score. (graph.starvation_scale) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Starvation Scale", ClampMin = "0", ClampMax = "10000"))
	float GraphStarvationScale = 1.0f;

	/** Added to the score. (graph.bias) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Bias", ClampMin = "-10000", ClampMax = "10000"))
	float GraphBias = 0.0f;

	/** How many frames a client keeps an actor, unsent, after it stops being relevant. (graph.linger_frames) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Linger Frames", ClampMin = "0", ClampMax = "65535"))
	int32 GraphLingerFrames = 0;

	/** The most sends to one connection in a frame. 0 is no limit. (graph.max_sends_per_frame) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Max Sends Per Frame", ClampMin = "0", ClampMax = "1000000"))
	int32 GraphMaxSendsPerFrame = 0;

	/** The most bytes a second to one connection. 0 is no limit. (graph.max_bytes_per_second) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Max Bytes Per Second", ClampMin = "0", ClampMax = "1000000000"))
	int32 GraphMaxBytesPerSecond = 0;

	/** The most bytes a second to all connections together, as on a listen host. Each gets an equal part, and what it does not use goes to the others. The game's own calls come on top. 0 is no limit. (graph.uplink_bytes_per_second) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Uplink Bytes Per Second", ClampMin = "0", ClampMax = "1000000000"))
	int32 GraphUplinkBytesPerSecond = 0;

	/** The most actors that one client is asked to spawn in a frame. 0 is no limit. (graph.max_enters_per_frame) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Max Enters Per Frame", ClampMin = "0", ClampMax = "1000000"))
	int32 GraphMaxEntersPerFrame = 0;

	/** The share of a connection's speed, where it is known, that zombies may use. A full link drops the game's own unreliable calls. (graph.zombie_link_share) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Zombie Link Share", ClampMin = "0.01", ClampMax = "1"))
	float GraphZombieLinkShare = 0.7f;

	/** The most zombies that a client whose speed is known is asked to spawn in a frame. 0 is no limit. (graph.zombie_enters_per_frame) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Zombie Enters Per Frame", ClampMin = "0", ClampMax = "1000000"))
	int32 GraphZombieEntersPerFrame = 16;

	/** The size assumed for a send until the host has reported real ones. (graph.assumed_send_bytes) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Assumed Send Bytes", ClampMin = "1", ClampMax = "65535"))
	int32 GraphAssumedSendBytes = 24;

	/** The size assumed for an actor's first send until the host has reported real ones. (graph.assumed_enter_bytes) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Assumed Enter Bytes", ClampMin = "1", ClampMax = "65535"))
	int32 GraphAssumedEnterBytes = 96;

	/** The most actors that one connection holds. Past it, the nearest are kept. (graph.max_channels) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Max Channels", ClampMin = "1", ClampMax = "1048576"))
	int32 GraphMaxChannels = 32768;

	/** Slows down an actor whose sends carry no change, until one does. (graph.back_off) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Back Off"))
	bool bGraphBackOff = false;

	/** How long an actor's sends carry no change before it starts to back off. (graph.back_off_after_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Back Off After", ClampMin = "0", ClampMax = "3600", ForceUnits = "s"))
	float GraphBackOffAfterS = 2.0f;

	/** The rate that an unchanging actor backs off to. Its next change can wait this long to be noticed. (graph.back_off_rate_hz) */
	UPROPERTY(Config, EditAnywhere, Category = "Graph", meta = (DisplayName = "Back Off Rate", ClampMin = "0.01", ClampMax = "10000", ForceUnits = "Hz"))
	float GraphBackOffRateHz = 2.0f;

	/** How far out of place a zombie in view may be, in pixels on a screen 1,920 wide with a 90 degree field of view. Doubling it saves about a third of the sends. (adaptive.max_error_px) */
	UPROPERTY(Config, EditAnywhere, Category = "Adaptive", meta = (DisplayName = "Max Error (Pixels)", ClampMin = "0.1", ClampMax = "1000"))
	float AdaptiveMaxErrorPx = 2.0f;

	/** The same for a zombie out of view. It is what a very quick turn can reveal. (adaptive.max_offscreen_error_px) */
	UPROPERTY(Config, EditAnywhere, Category = "Adaptive", meta = (DisplayName = "Max Offscreen Error (Pixels)", ClampMin = "0.1", ClampMax = "1000"))
	float AdaptiveMaxOffscreenErrorPx = 16.0f;

	/** How far outside the view a zombie still counts as in it, so that it is right by the time a turn shows it. (adaptive.guard_degrees) */
	UPROPERTY(Config, EditAnywhere, Category = "Adaptive", meta = (DisplayName = "Guard", ClampMin = "0", ClampMax = "180", ForceUnits = "deg"))
	float AdaptiveGuardDegrees = 15.0f;

	/** How much the guard band widens for each second of round trip. Set it near the speed at which players turn. (adaptive.guard_degrees_per_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Adaptive", meta = (DisplayName = "Guard Degrees Per", ClampMin = "0", ClampMax = "3600", ForceUnits = "s"))
	float AdaptiveGuardDegreesPerS = 360.0f;

	/** Within this distance a zombie counts as in view in any direction. (adaptive.near_distance_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Adaptive", meta = (DisplayName = "Near Distance", ClampMin = "0", ClampMax = "1000000", ForceUnits = "cm"))
	float AdaptiveNearDistanceCm = 300.0f;

	/** How far a zombie in view turns before it is sent. On the stream, one beyond 30 m may turn twice as far. (adaptive.max_turn_degrees) */
	UPROPERTY(Config, EditAnywhere, Category = "Adaptive", meta = (DisplayName = "Max Turn", ClampMin = "1", ClampMax = "180", ForceUnits = "deg"))
	float AdaptiveMaxTurnDegrees = 20.0f;

	/** The longest that a zombie goes unsent, budget allowing. A lost update is repaired within this time. A stream that is acknowledged repairs its own losses, and waits four times as long. (adaptive.max_gap_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Adaptive", meta = (DisplayName = "Max Gap", ClampMin = "0.05", ClampMax = "60", ForceUnits = "s"))
	float AdaptiveMaxGapS = 1.0f;

	/** The least rate within LOD1's distance for a class that does not mark its changes. 0 is none. (adaptive.unmarked_rate_hz) */
	UPROPERTY(Config, EditAnywhere, Category = "Adaptive", meta = (DisplayName = "Unmarked Rate", ClampMin = "0", ClampMax = "1000", ForceUnits = "Hz"))
	float AdaptiveUnmarkedRateHz = 4.0f;

	/** Under a budget, any actor that is due and unsent for this long takes turns at going ahead of higher scores. (adaptive.overdue_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Adaptive", meta = (DisplayName = "Overdue", ClampMin = "0.05", ClampMax = "600", ForceUnits = "s"))
	float AdaptiveOverdueS = 3.5f;

	/** Under a budget, attackers within this distance of a viewer go ahead of enters and of all other updates but forced ones. So do marked zombies, within this or LOD1's distance. (adaptive.attacker_distance_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Adaptive", meta = (DisplayName = "Attacker Distance", ClampMin = "0", ClampMax = "1000000", ForceUnits = "cm"))
	float AdaptiveAttackerDistanceCm = 600.0f;

	/** Packs each connection's zombie movement into one stream, past the engine's work for each actor. (stream.enabled) */
	UPROPERTY(Config, EditAnywhere, Category = "Stream", meta = (DisplayName = "Enabled"))
	bool bStreamEnabled = false;

	/** How often a streamed zombie's actor is sent when nothing has marked it. A change that the game forgot to mark can wait this long. A class that does not mark its changes keeps the adaptive policy's floors. (stream.floor_rate_hz) */
	UPROPERTY(Config, EditAnywhere, Category = "Stream", meta = (DisplayName = "Floor Rate", ClampMin = "0.001", ClampMax = "1000", ForceUnits = "Hz"))
	float StreamFloorRateHz = 0.1f;

	/** When a connection loses more than this share of its messages, each change of course of a zombie in view is sent again in the next frame. 1 is never. (stream.repeat_above_loss) */
	UPROPERTY(Config, EditAnywhere, Category = "Stream", meta = (DisplayName = "Repeat Above Loss", ClampMin = "0", ClampMax = "1"))
	float StreamRepeatAboveLoss = 0.01f;

	/** How long a client takes to blend a correction in. Shorter is nearer the truth, and longer is smoother. (stream.blend_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Stream", meta = (DisplayName = "Blend", ClampMin = "0", ClampMax = "2", ForceUnits = "s"))
	float StreamBlendS = 0.1f;

	/** A record gets an actor within this distance of a player or an anchor. (crowd.promote_distance_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Crowd", meta = (DisplayName = "Promote Distance", ClampMin = "0", ClampMax = "1000000", ForceUnits = "cm"))
	float CrowdPromoteDistanceCm = 2500.0f;

	/** It gives the actor up beyond this one. Too near the other, and a zombie on the edge swaps back and forth. (crowd.demote_distance_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Crowd", meta = (DisplayName = "Demote Distance", ClampMin = "0", ClampMax = "10000000", ForceUnits = "cm"))
	float CrowdDemoteDistanceCm = 3500.0f;

	/** The most records that have actors at once, corpses included. (crowd.max_actors) */
	UPROPERTY(Config, EditAnywhere, Category = "Crowd", meta = (DisplayName = "Max Actors", ClampMin = "0", ClampMax = "50000"))
	int32 CrowdMaxActors = 200;

	/** How many of those are kept for the game to ask for at once, as when a record is shot. At most half are. (crowd.reserved_actors) */
	UPROPERTY(Config, EditAnywhere, Category = "Crowd", meta = (DisplayName = "Reserved Actors", ClampMin = "0", ClampMax = "50000"))
	int32 CrowdReservedActors = 8;

	/** The most records that get an actor in a frame, and the most that give one up. (crowd.swaps_per_frame) */
	UPROPERTY(Config, EditAnywhere, Category = "Crowd", meta = (DisplayName = "Swaps Per Frame", ClampMin = "1", ClampMax = "1000"))
	int32 CrowdSwapsPerFrame = 4;

	/** A record keeps its actor for at least this long. (crowd.least_actor_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Crowd", meta = (DisplayName = "Least Actor", ClampMin = "0", ClampMax = "3600", ForceUnits = "s"))
	float CrowdLeastActorS = 2.0f;

	/** How long one that has died keeps it, unless it is pinned. If the living need it, it goes after the least time. (crowd.corpse_actor_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Crowd", meta = (DisplayName = "Corpse Actor", ClampMin = "0", ClampMax = "3600", ForceUnits = "s"))
	float CrowdCorpseActorS = 8.0f;

	/** When all actors are in use, a record takes the farthest one's if its distance is below this share of that one's. (crowd.takeover_share) */
	UPROPERTY(Config, EditAnywhere, Category = "Crowd", meta = (DisplayName = "Takeover Share", ClampMin = "0", ClampMax = "1"))
	float CrowdTakeoverShare = 0.7f;

	/** How far back a trace can look. A player whose round trip is longer has to lead their aim by the rest. (crowd.max_rewind_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Crowd", meta = (DisplayName = "Max Rewind", ClampMin = "0", ClampMax = "2", ForceUnits = "s"))
	float CrowdMaxRewindS = 0.5f;

	/** Instances within this distance of a viewer cast shadows. (crowd.shadow_distance_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Crowd", meta = (DisplayName = "Shadow Distance", ClampMin = "0", ClampMax = "10000000", ForceUnits = "cm"))
	float CrowdShadowDistanceCm = 5000.0f;

	/** How long the instance of a record that died lies there, after its death clip. With no such clip it goes at once. (crowd.corpse_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Crowd", meta = (DisplayName = "Corpse", ClampMin = "0", ClampMax = "3600", ForceUnits = "s"))
	float CrowdCorpseS = 5.0f;

	/** The most such corpses. The oldest goes first. (crowd.max_corpses) */
	UPROPERTY(Config, EditAnywhere, Category = "Crowd", meta = (DisplayName = "Max Corpses", ClampMin = "0", ClampMax = "50000"))
	int32 CrowdMaxCorpses = 1000;

	/** A zombie without an actor stops within this distance of its target. (walk.stop_distance_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Walk", meta = (DisplayName = "Stop Distance", ClampMin = "40", ClampMax = "100000", ForceUnits = "cm"))
	float WalkStopDistanceCm = 150.0f;

	/** One that is off the ground is put on the nearest within this distance. Beyond 5 m to the side, it first waits a second for each 5 m, in case its own tile is about to come. One that starts on a roof with no way is moved as far. (walk.snap_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Walk", meta = (DisplayName = "Snap", ClampMin = "150", ClampMax = "10000", ForceUnits = "cm"))
	float WalkSnapCm = 5000.0f;

	/** A target that is off the ground is walked to at the nearest ground within this distance. Otherwise it is ignored. The horde comes as near to a player on a crate or behind a wall. (walk.target_snap_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Walk", meta = (DisplayName = "Target Snap", ClampMin = "0", ClampMax = "100000", ForceUnits = "cm"))
	float WalkTargetSnapCm = 2000.0f;

	/** A zombie whose way to every target is longer than this waits. It bounds the search on a large map. (walk.max_way_cm) */
	UPROPERTY(Config, EditAnywhere, Category = "Walk", meta = (DisplayName = "Max Way", ClampMin = "100", ClampMax = "100000000", ForceUnits = "cm"))
	float WalkMaxWayCm = 100000.0f;

	/** How long one search for the ways takes, or a quarter of this after the ground has changed. Halving it doubles the search's cost, and the horde notices sooner that a target has gone round a wall. (walk.search_interval_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Walk", meta = (DisplayName = "Search Interval", ClampMin = "0.05", ClampMax = "10", ForceUnits = "s"))
	float WalkSearchIntervalS = 1.0f;

	/** How many tiles of the navmesh are copied in a frame, or four times as many while zombies wait. (walk.tiles_per_frame) */
	UPROPERTY(Config, EditAnywhere, Category = "Walk", meta = (DisplayName = "Tiles Per Frame", ClampMin = "1", ClampMax = "1024"))
	int32 WalkTilesPerFrame = 4;

	/** The most navigation invokers that keep ground under the zombies and on their way. Each has the radii of the Navigation section. (walk.max_invokers) */
	UPROPERTY(Config, EditAnywhere, Category = "Walk", meta = (DisplayName = "Max Invokers", ClampMin = "0", ClampMax = "1024"))
	int32 WalkMaxInvokers = 128;

	/** A recording ends before its file would pass this size. (recording.max_megabytes) */
	UPROPERTY(Config, EditAnywhere, Category = "Recording", meta = (DisplayName = "Max Megabytes", ClampMin = "1", ClampMax = "1000000"))
	int32 RecordingMaxMegabytes = 1000;

	/** Keeps this much of the recent past in memory, to be written as a recording after the event. 0 is off. (recording.ring_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Recording", meta = (DisplayName = "Ring", ClampMin = "0", ClampMax = "3600", ForceUnits = "s"))
	float RecordingRingS = 0.0f;

	/** The most memory for that. It keeps a shorter past if it has to. (recording.ring_megabytes) */
	UPROPERTY(Config, EditAnywhere, Category = "Recording", meta = (DisplayName = "Ring Megabytes", ClampMin = "1", ClampMax = "100000"))
	int32 RecordingRingMegabytes = 300;

	/** The recent past is written unasked once a connection has had sends held back or dropped for this long. 0 is never. (recording.saturation_s) */
	UPROPERTY(Config, EditAnywhere, Category = "Recording", meta = (DisplayName = "Saturation", ClampMin = "0", ClampMax = "3600", ForceUnits = "s"))
	float RecordingSaturationS = 10.0f;

	/** Widest uses AVX2 where the CPU has it, Narrow uses 128-bit vectors and Plain none. Results are the same. (cpu.vector_width) */
	UPROPERTY(Config, EditAnywhere, Category = "CPU", meta = (DisplayName = "Vector Width"))
	EZombieCpuVectorWidth CpuVectorWidth = EZombieCpuVectorWidth::Widest;
};
