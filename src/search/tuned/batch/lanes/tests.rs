use super::*;

/// Words with every size of number in them, and the same on every run.
fn samples() -> impl Iterator<Item = [u32; LANES]> {
    let mut state = 1_u64;
    let mut word = move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((state >> 32) as u32).unbounded_shr((state >> 20) as u32 % 36)
    };
    (0..2000).map(move |_| std::array::from_fn(|_| word()))
}

/// Holds every operation to its meaning on plain words.
fn check<L: Lanes>(proof: L::Proof) {
    let bytes = Vec::from_iter((0..=u8::MAX).rev());
    let pairs = Vec::from_iter((0..99).map(|item| [7 * item, !item]));
    let tables: [_; LANES] = std::array::from_fn(|table| &bytes[table * table..][..1 + 20 * table]);
    for (a, b) in samples().zip(samples().skip(1)) {
        let (x, y) = (L::new(proof, a), L::new(proof, b));
        let each = |found: L, word: &dyn Fn(u32, u32) -> u32| {
            assert_eq!(found.words(), std::array::from_fn(|lane| word(a[lane], b[lane])));
        };
        each(x + y, &u32::wrapping_add);
        each(x - y, &u32::wrapping_sub);
        each(x * y, &u32::wrapping_mul);
        each(x << y, &u32::unbounded_shl);
        each(x >> y, &u32::unbounded_shr);
        each(x & y | x ^ 5, &|a, b| a & b | a ^ 5);
        each(x.count_ones(), &|a, _| a.count_ones());
        each((x << y | 1 << 31).lowest_bit(), &|a, b| a.unbounded_shl(b).trailing_zeros().min(31));
        each((x * y).pick(x, y), &|a, b| if a.wrapping_mul(b) >> 31 == 1 { a } else { b });
        let rows = L::transpose(a.map(|word| y + word)).map(L::words);
        assert_eq!(rows, b.map(|other| a.map(|word| word.wrapping_add(other))));
        each(x.select(y), &|a, _| b[a as usize % LANES]);

        each(L::of_bytes(proof, &a.map(|word| word as u8).each_ref()), &|a, _| a % 256);
        assert_eq!(L::stored(&a[0]), a[0] as usize);
        x.prefetch(&bytes);
        each(x.gather(&bytes), &|a, _| 255 - a.min(255));
        each(x.gather_pairs(&pairs)[0], &|a, _| 7 * a.min(98));
        each(x.gather_pairs(&pairs)[1], &|a, _| !a.min(98));
        let mut found = [&0; LANES];
        x.fetch_bytes(y, &Shelf::new(tables), &mut found);
        each(L::of_bytes(proof, &found), &|a, b| 255 - (b % 8).pow(2) - a.min(20 * (b % 8)));

        let lanes = |mask: Mask| (0..LANES).filter(move |lane| mask >> lane & 1 == 1);
        assert!(lanes(x.zeros()).eq((0..LANES).filter(|&lane| a[lane] == 0)));
        assert!(
            lanes((x * y).signs()).eq((0..LANES).filter(|&lane| (x * y).words()[lane] >> 31 == 1))
        );
        let packed = Vec::from_iter(lanes(b[0] as Mask).map(|lane| a[lane]));
        assert!(x.pack(b[0] as Mask).words().starts_with(&packed));
    }
}

#[test]
fn all_lanes_compute_as_plain_words_do_and_read_only_within_tables() {
    check::<PortableLanes>(());
    #[cfg(target_arch = "x86_64")]
    if let Some(proof) = crate::host::cpu::Avx2::detect() {
        check::<Avx2Lanes>(proof);
    }
}
