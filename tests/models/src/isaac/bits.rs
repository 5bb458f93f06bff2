//! Small sets of numbers, with one bit for each. A loop over one makes fewer guesses for the
//! processor than a test of every number, which counts when all 2^31 seeds are checked.

/// The set of the places that hold `true`.
pub fn bits(flags: impl IntoIterator<Item = bool>) -> u32 {
    let places = flags.into_iter().enumerate();
    places.map(|(place, flag)| u32::from(flag) << place).sum()
}

/// In ascending order.
pub fn members(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest as usize)
    })
}
