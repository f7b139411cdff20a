//! Zombies without actors: `--crowd`, and a game's recording that holds them.

use serde_json::Value;

use crate::game::Game;
use crate::{Desk, assert_faultless};

const SIEGE: &str = "simulate --zombies 600 --players 2 --frames 150 --policy adaptive";

fn number(figures: &Value, name: &str) -> f64 {
    figures[name].as_f64().unwrap_or_else(|| panic!("no {name} in {figures}"))
}

#[test]
fn only_the_records_near_a_player_cost_the_engine_anything_and_all_are_in_place() {
    let desk = Desk::new();
    let [actors, records] = ["--stream", "--crowd --set crowd.max_actors=28"]
        .map(|options| desk.figures(&format!("{SIEGE} --link 0 --latency-ms 66 {options}")));
    assert_faultless(&records);
    assert_eq!([&records["most_records"], &records["most_records_with_actors"]], [600, 20]);
    assert!(actors["most_records"].is_null() && number(&records, "promotions_per_second") > 0.0);
    let share = |name| number(&records, name) / number(&actors, name);
    assert!(share("modelled_engine_ms_per_frame") < 0.3, "{records}");
    assert!((0.8..1.2).contains(&share("shown_error_px_p99")), "{records}");
}

#[test]
fn records_that_a_link_holds_back_are_missing_and_those_that_outlive_their_deaths_are_ghosts() {
    let desk = Desk::new();
    let thin = desk.figures(&format!("{SIEGE} --crowd --link 12"));
    assert!(number(&thin, "missing") > 0.0 && (1.0..4.0).contains(&number(&thin, "horde_whole_at_s")), "{thin}");
    let sampled = desk.figures(&format!("{SIEGE} --crowd --link 12 --score-every 7"));
    assert!((0.8..1.2).contains(&(number(&sampled, "shown_error_px_p99") / number(&thin, "shown_error_px_p99"))));
    assert!(sampled["hash"] == thin["hash"] && number(&sampled, "missing") < number(&thin, "missing") / 4.0);
    let lossy = desk.figures(&format!("{SIEGE} --crowd --loss 40 --latency-ms 66"));
    assert!(number(&lossy, "ghosts") > 0.0 && lossy["out_of_order"] == 0, "{lossy}");
}

#[test]
fn a_record_is_in_the_send_log_only_while_it_has_an_actor_and_so_is_what_it_carries() {
    let desk = Desk::with_trace(
        "frame,id,kind,x,y,parent,event\n0,p,viewer,0,0,,\n0,z,,9000,0,,\n0,axe,dynamic,,,z,\n0,far,,0,9000,,\n\
         40,z,,2000,0,,\n50,far,,,,,despawn\n110,z,,4000,0,,\n130,p,,,,,\n",
    );
    let mut log = desk.sends("--crowd");
    log.retain(|row| !row.ends_with("send"));
    assert_eq!(log, ["40,p,z,enter", "40,p,axe,enter", "110,p,axe,leave", "110,p,z,leave"]);
    let why = desk.json("explain trace.csv --crowd --actor far --frame 0");
    assert!(why["text"].as_str().unwrap().contains("stream"), "{why}");
}

#[test]
fn a_recording_with_records_replays_exactly_from_the_ring_and_is_decided_again() {
    let text = Game::record_crowd();
    assert!(text.contains(",died,") && !text.contains("\n0,"));
    let desk = Desk::with_trace(text);
    let policies = |options: &str| {
        let mut outcome = desk.json(&format!("replay trace.csv {options}"));
        assert_eq!([&outcome["recording"]["is_exact"], &outcome["recording"]["is_resumed"]], [true, true]);
        let Value::Array(policies) = outcome["policies"].take() else { panic!() };
        policies.iter().for_each(assert_faultless);
        policies
    };
    for options in ["--report page.html", "--latency-ms 80"] {
        for figures in &policies(options)[..3] {
            assert_eq!([&figures["most_records"], &figures["most_records_with_actors"]], [120, 6]);
            assert!(
                number(figures, "error_px_p99") < 2.5 && number(figures, "promotions_per_second") > 1.0,
                "{figures}"
            );
        }
    }
    let fewer = policies("--set crowd.max_actors=60");
    assert!(fewer[0]["most_records_with_actors"] == 6 && number(&fewer[2], "most_records_with_actors") > 12.0);
    assert!(fewer[4]["most_records"].is_null() && number(&fewer[4], "sends_per_second_per_connection") > 3_000.0);
    let why = desk.json("explain trace.csv --actor Zombie_70 --connection Ann --frame 230");
    assert!(why["first_difference"].is_null() && why["text"].as_str().unwrap().contains("stream"), "{why}");
}

#[test]
fn records_can_be_tried_on_a_game_that_had_none() {
    let outcome = Desk::with_trace(Game::record("", usize::MAX).1).json("replay trace.csv --crowd");
    let [recorded, _, tried, ..] = &outcome["policies"].as_array().unwrap()[..] else { panic!() };
    assert!(outcome["recording"]["is_exact"] == true && recorded["most_records"].is_null());
    assert_faultless(tried);
    assert!(tried["most_records"] == 120 && (5.0..30.0).contains(&number(tried, "most_records_with_actors")));
    assert!(number(tried, "error_px_p99") < 2.5, "{tried}");
}

#[test]
fn capacity_counts_records_which_need_no_channels() {
    let plan = "capacity --players 1 --link 12 --set graph.max_channels=100";
    let [actors, records] = ["", "--crowd"].map(|options| Desk::new().json(&format!("{plan} {options}")));
    assert_eq!([&actors["limit"], &records["limit"]], ["channels", "link"]);
    assert!(number(&records, "zombies") > 200.0, "{records}");
}
