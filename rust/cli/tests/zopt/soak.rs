//! `zopt soak`.

use crate::Desk;

#[test]
fn a_short_night_has_some_of_everything_and_no_fault() {
    let text = Desk::new().text("soak --hours 0.1");
    let counts = text.lines().filter_map(|line| line.rsplit(' ').next()?.replace(',', "").parse::<u64>().ok());
    assert_eq!(counts.filter(|&count| count > 5).count(), 18, "{text}");
    assert!(text.contains("10,800") && text.contains("memory stayed flat"), "{text}");
    Desk::new().assert_refused("soak --hours 0", "from 0.1 to 10000");
}
