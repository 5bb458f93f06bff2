//! The submission's digest of a slice of all seeds, read through its public interface.

use super::digest::{self, Digest, SLICES};
use isaac::isaac::dungeon::{Dungeon, Kind, Position};
use isaac::isaac::{seed::Seed, solver};
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

const FILE: &str = "cases/isaac/digests.txt";
/// Enough parts of a slice for the threads to end together.
const PARTS: u64 = 256;

/// The reference model's digest of each slice.
pub fn stored() -> Result<Vec<Digest>, String> {
    let digests = digest::parse(&super::read(FILE)?).map_err(|cause| format!("{FILE}: {cause}"))?;
    match digests.len() as u64 {
        SLICES => Ok(digests),
        count => Err(format!("{FILE} holds {count} of {SLICES} slices")),
    }
}

pub fn check(slice: u64, stored: &[Digest]) -> Result<(), String> {
    let fault = match on_all_cores(slice) {
        Ok(found) if found == stored[slice as usize] => return Ok(()),
        Ok(_) => "some dungeon or verdict is wrong",
        Err(_) => "src/main.rs panics",
    };
    Err(format!(
        "{fault} in slice {slice}: S1 = {slice}, {}, {} and so on, up to 2^31.\n\
         This lists the wrong seeds, the first one first:\n  \
         cargo run --release --bin isaac-lab -- verify --skip-maps --range {slice}.. --every {SLICES}",
        slice + SLICES,
        slice + 2 * SLICES,
    ))
}

fn on_all_cores(slice: u64) -> thread::Result<Digest> {
    let next_part = AtomicU64::new(0);
    let work = || {
        let mut digest = Digest::default();
        while let part @ ..PARTS = next_part.fetch_add(1, Ordering::Relaxed) {
            for s1 in digest::part_of_slice(slice, part, PARTS) {
                digest.add_answer(s1, Dungeon::generate(Seed(s1)).as_ref().ok().map(answer));
            }
        }
        digest
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let shares: Vec<_> = thread::scope(|scope| {
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        threads.into_iter().map(|thread| thread.join()).collect()
    });
    let mut shares = shares.into_iter();
    shares.try_fold(Digest::default(), |sum, share| Ok(sum.plus(share?)))
}

fn answer(dungeon: &Dungeon) -> (Digest, bool) {
    let cell = |at: Position| (at.row, at.column);
    let mut digest = Digest::default();
    for room in dungeon.rooms() {
        digest.add_room(cell(room.position), letter(room.kind), room.required_attack);
    }
    let passages = dungeon.passages();
    passages.for_each(|(one, other)| digest.add_passage(cell(one), cell(other)));
    (digest, solver::can_clear(dungeon))
}

fn letter(kind: Kind) -> char {
    match kind {
        Kind::Start => 'R',
        Kind::Normal => '0',
        Kind::Boss => 'B',
        Kind::Secret => 'X',
        Kind::Treasure => 'T',
        Kind::Shop => 'M',
        Kind::Devil => 'D',
        Kind::Angel => 'A',
        Kind::Sacrifice => 'S',
        Kind::Curse => 'C',
    }
}
