//! The engine's own settings that a plan counts on.

/// A client asks for its configured speed, and the server's net driver cuts that to its maximum, so both are needed.
pub(super) fn engine_lines(link_bytes_per_second: u32, tick_rate_hz: f64) -> String {
    format!(
        "[/Script/Engine.Player]\n\
         ConfiguredInternetSpeed={link_bytes_per_second}\n\
         ConfiguredLanSpeed={link_bytes_per_second}\n\
         \n\
         [/Script/OnlineSubsystemUtils.IpNetDriver]\n\
         MaxClientRate={link_bytes_per_second}\n\
         MaxInternetClientRate={link_bytes_per_second}\n\
         NetServerMaxTickRate={tick_rate_hz:.0}"
    )
}

/// Without these, Iris in Unreal 5.5 sends every zombie to every client.
pub(super) const IRIS_LINES: &str = "\n\n[/Script/IrisCore.ObjectReplicationBridgeConfig]\n\
                                     +FilterConfigs=(ClassName=/Script/Engine.Pawn, DynamicFilterName=Spatial)";
