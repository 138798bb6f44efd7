/// Empties `newcomers` into a list that is in order, and keeps it so. A few cost little more than a copy.
pub(super) fn merge_into<T: Copy + Ord>(list: &mut Vec<T>, newcomers: &mut Vec<T>) {
    newcomers.sort_unstable();
    let mut old_end = list.len();
    list.extend(&*newcomers);
    while let Some(newcomer) = newcomers.pop() {
        let place = list[..old_end].partition_point(|old| *old < newcomer);
        let shift = newcomers.len() + 1;
        list.copy_within(place..old_end, place + shift);
        list[place + shift - 1] = newcomer;
        old_end = place;
    }
}
