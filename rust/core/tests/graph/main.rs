//! The graph's promises, tested through its public calls.

mod adaptive;
mod bad_input;
mod brute_force;
mod budget;
mod dormancy;
mod families;
mod overload;
mod playback;
mod rates;
mod recording;
mod routes;
mod scopes;
mod server;
mod why;
