//! An arithmetic coder that learns as it goes, for sounds. `page/coder.js` in
//! `support/web` is the decoder, and must compute exactly the same probabilities.
//!
//! The caller describes each bit's surroundings in three ways, as three *contexts*. Each context
//! remembers how often a bit in it was 1. The three estimates are mixed as log-odds, with weights that
//! are learned too, as in Matt Mahoney's PAQ compressors. A bit that was expected then takes up a
//! small fraction of a bit.

/// Probabilities are in 4,096ths.
const CERTAIN: i32 = 4096;
/// Log-odds are in 256ths, and no further than this from 0.
const MOST_ODDS: i32 = 2047;
/// Each context is hashed to a slot in a table of its own, which has this many bits of address.
const SLOT_BITS: u32 = 20;
/// An estimate is the mean of the bits seen, until it has seen this many. Then older ones fade.
const MEMORY: i32 = 127;
/// How many kinds of bit there can be.
const KINDS: usize = 32;

/// Turns bits into bytes.
pub struct Encoder {
    bytes: Vec<u8>,
    /// The start and the width of the interval that stands for the bits so far. The start's earlier
    /// digits are `bytes`.
    low: u32,
    range: u32,
    /// Each is a probability in 65,536ths, less a half, times 256; plus how many bits it has seen.
    slots: Vec<i32>,
    /// For each kind of bit, how much each context is trusted, in 65,536ths.
    weights: [[i32; 3]; KINDS],
    /// The probability for each log-odds from the least up, and the log-odds for each probability.
    probabilities: Vec<i32>,
    log_odds: Vec<i32>,
}

impl Encoder {
    pub fn new() -> Self {
        // `exp` may round differently in a browser, but multiplication does not.
        let (mut odds, step) = (0.000_336_775_6, 1.003_913_889_338_347_5);
        let mut probabilities = Vec::new();
        for _ in -MOST_ODDS..=MOST_ODDS {
            let probability = f64::from(CERTAIN) * odds / (1.0 + odds);
            probabilities.push((probability as i32).clamp(1, CERTAIN - 1));
            odds *= step;
        }
        let inverse = |wanted| probabilities.partition_point(|&probability| probability < wanted);
        Self {
            bytes: Vec::new(),
            low: 0,
            range: 1 << 30,
            slots: vec![0; 3 << SLOT_BITS],
            weights: [[26_000; 3]; KINDS],
            log_odds: (0..CERTAIN)
                .map(|at| inverse(at) as i32 - MOST_ODDS)
                .collect(),
            probabilities,
        }
    }

    /// Adds a bit, and learns from it. Bits of different kinds, from 0 to 31, are learned apart.
    pub fn put(&mut self, bit: bool, kind: usize, contexts: [u32; 3]) {
        let slots: [usize; 3] = std::array::from_fn(|table| {
            let hash = contexts[table].wrapping_mul(0x9e37_79b1) >> (32 - SLOT_BITS);
            table << SLOT_BITS | hash as usize ^ kind
        });
        let odds = slots.map(|slot| self.log_odds[((self.slots[slot] >> 12) + 2048) as usize]);
        let weights = &mut self.weights[kind];
        let mixed: i32 = (0..3).map(|at| (weights[at] >> 4) * odds[at]).sum();
        let mixed = (mixed >> 12).clamp(-MOST_ODDS, MOST_ODDS);
        let probability = self.probabilities[(mixed + MOST_ODDS) as usize];

        let error = if bit { CERTAIN - 1 } else { 1 } - probability;
        let target = if bit { 32_767 } else { -32_768 };
        for at in 0..3 {
            let weight = weights[at] + ((odds[at] * error + 1024) >> 11);
            weights[at] = weight.clamp(-1 << 20, 1 << 20);
            let slot = &mut self.slots[slots[at]];
            let (estimate, seen) = (*slot >> 8, *slot & 255);
            let estimate = estimate + 2 * (target - estimate) / (2 * seen + 3);
            *slot = estimate << 8 | (seen + 1).min(MEMORY);
        }
        self.narrow(bit, probability);
    }

    /// Adds a bit that is as likely to be 0 as 1.
    pub fn put_noise(&mut self, bit: bool) {
        self.narrow(bit, CERTAIN / 2);
    }

    /// Narrows the interval to the bit's share of it, and writes any digits that are settled.
    fn narrow(&mut self, bit: bool, probability_of_one: i32) {
        let ones = (self.range >> 12) * probability_of_one as u32;
        if bit {
            self.range = ones;
        } else {
            let mut carry;
            (self.low, carry) = self.low.overflowing_add(ones);
            self.range -= ones;
            let mut digits = self.bytes.iter_mut();
            while carry && let Some(digit) = digits.next_back() {
                (*digit, carry) = digit.overflowing_add(1);
            }
        }
        while self.range < 1 << 22 {
            self.bytes.push((self.low >> 24) as u8);
            (self.low, self.range) = (self.low << 8, self.range << 8);
        }
    }

    /// The coded bits, after 4 bytes that give their length, and then `rest`.
    pub fn finish(mut self, rest: &[u8]) -> Vec<u8> {
        self.bytes.extend(self.low.to_be_bytes());
        [
            &(self.bytes.len() as u32).to_le_bytes(),
            &self.bytes[..],
            rest,
        ]
        .concat()
    }
}
