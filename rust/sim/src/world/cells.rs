//! How a row's cells change what is known: an empty one changes nothing.

/// Takes the value of a cell unless it is empty, and returns whether that was a change.
pub(super) fn update<T: Clone + PartialEq>(field: &mut Option<T>, cell: &Option<T>) -> bool {
    let is_change = cell.is_some() && cell != field;
    if is_change {
        field.clone_from(cell);
    }
    is_change
}

pub(super) fn overlay<T: Copy>(old: [T; 3], cells: [Option<T>; 3]) -> [T; 3] {
    std::array::from_fn(|axis| cells[axis].unwrap_or(old[axis]))
}
