//! The statement's `rand`, `randInt`, `chance` and `choice`.

pub const M: u64 = 1 << 31;

pub fn successor(s: u64) -> u64 {
    (1_103_515_245 * (s % M) + 12_345) % M
}

pub struct Dice {
    /// What the next `rand()` returns.
    next: u64,
}

impl Dice {
    /// `seed` is the value of the eight digits.
    pub fn new(seed: u64) -> Dice {
        Dice { next: seed % M }
    }

    fn rand(&mut self) -> usize {
        let value = self.next;
        self.next = successor(value);
        value as usize
    }

    pub fn rand_int(&mut self, low: usize, high: usize) -> usize {
        low + self.rand() % (high - low + 1)
    }

    pub fn chance(&mut self, percent: usize) -> bool {
        self.rand_int(1, 100) <= percent
    }

    pub fn choice<T: Copy>(&mut self, list: &[T]) -> T {
        list[self.rand_int(0, list.len() - 1)]
    }
}
