use super::*;

/// Pulls one entry at a time.
fn pull_naively(orders: &Orders, pair: usize, source: &[u128], reached: &mut [u128]) {
    for (reached, to) in reached.iter_mut().zip(&orders.word_moves()[pair * orders.words()..]) {
        for (bit, &from) in orders.bit_moves()[usize::from(to.shift)].iter().enumerate() {
            *reached |= (source[usize::from(to.word)] >> from & 1) << bit;
        }
    }
}

fn check_kernel(kernel: &impl Kernel, orders: &Orders) {
    let mut state = 2_u128;
    let mut row = || -> Vec<u128> {
        let mut word = || {
            state = state.wrapping_mul(u128::MAX / 241 * 8 + 5).wrapping_add(1);
            state ^ state >> 64
        };
        (0..orders.words()).map(|_| word() & word()).collect()
    };
    for (pair, slide) in Slide::all(orders).iter().enumerate() {
        let (source, mut reached, mut seen) = (row(), row(), row());
        let mut expected = reached.clone();
        pull_naively(orders, pair, &source, &mut expected);
        kernel.pull(slide, &source, &mut reached);
        assert_eq!(reached, expected, "pair {pair}");

        let new: Vec<u128> =
            reached.iter().zip(&seen).map(|(reached, seen)| reached & !seen).collect();
        let all: Vec<u128> =
            reached.iter().zip(&seen).map(|(reached, seen)| reached | seen).collect();
        let count = new.iter().map(|word| u64::from(word.count_ones())).sum();
        assert_eq!((kernel.absorb(&mut reached, &mut seen), reached, seen), (count, new, all));
    }
}

#[test]
fn each_kernel_matches_a_naive_pull_on_random_rows() {
    for orders in (1..=8).map(Orders::new) {
        check_kernel(&Portable::new(orders.bit_moves()), &orders);
        #[cfg(target_arch = "x86_64")]
        Avx2Kernel::detect(orders.bit_moves()).inspect(|kernel| check_kernel(kernel, &orders));
        #[cfg(target_arch = "aarch64")]
        check_kernel(&NeonKernel::new(orders.bit_moves()), &orders);
        #[cfg(target_feature = "simd128")]
        check_kernel(&Simd128Kernel::new(orders.bit_moves()), &orders);
    }
}
