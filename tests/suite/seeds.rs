//! The fuzzers' seeds, and mutations of them.

use crate::sample::properties::*;

#[test]
fn seeds_and_a_few_mutations_hold() {
    hold(4);
}

#[test]
#[ignore = "slow"]
fn many_mutations_hold() {
    hold(500);
}

fn hold(mutations: usize) {
    type Target = fn(&[u8]);
    let targets: [(&str, Target); 6] = [
        ("grammar", grammar),
        ("xml", xml),
        ("manifest", manifest),
        ("lock", lock),
        ("fix", fix),
        ("specification", specification),
    ];
    for (name, target) in targets {
        for seed in
            std::fs::read_dir(format!("{}/fuzz/seeds/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
        {
            let seed = std::fs::read(seed.unwrap().path()).unwrap();
            let mut random = fastrand::Rng::with_seed(seed.len() as u64);
            // One of these lengths is rendered.
            (0..mutations.min(16))
                .for_each(|padding| target(&[&seed[..], &b" ".repeat(padding)].concat()));
            for _ in 0..mutations {
                let (from, to) = (random.usize(..seed.len()), random.usize(..seed.len()));
                let piece = &seed[from..seed.len().min(from + random.usize(..12))];
                target(
                    &[
                        &seed[..to],
                        piece,
                        &seed[seed.len().min(to + random.usize(..12))..],
                    ]
                    .concat(),
                );
            }
        }
    }
}
