//! Whether one capability implies another, mostly without walking the chain between them.

use foldhash::{HashMap, HashSet};

use crate::model::grammar::Entry;

pub struct Implications<'a> {
    places: HashMap<&'a str, usize>,
    direct: Vec<Vec<usize>>,
    labels: Vec<Label>,
}

/// Ranks in the order in which a depth-first walk leaves the capabilities.
#[derive(Clone, Copy, Default)]
struct Label {
    rank: usize,
    /// All from this rank up to its own are implied.
    surely_from: usize,
    /// None below this rank is.
    at_most_from: usize,
}

impl<'a> Implications<'a> {
    pub fn new(capabilities: &'a [Entry]) -> Self {
        let names = capabilities.iter().enumerate();
        let places: HashMap<&str, usize> = names
            .map(|(place, entry)| (entry.name.as_str(), place))
            .collect();
        let implied = |entry: &Entry| {
            entry
                .capabilities
                .iter()
                .filter_map(|name| places.get(name.as_str()).copied())
                .collect()
        };
        let direct: Vec<Vec<usize>> = capabilities.iter().map(implied).collect();
        Self {
            labels: labels(&direct),
            places,
            direct,
        }
    }

    /// A capability implies itself. Within a cycle, which `check` reports, this may say no.
    pub fn implies(&self, from: &str, to: &str) -> bool {
        let (Some(&start), Some(&goal)) = (self.places.get(from), self.places.get(to)) else {
            return from == to;
        };
        let rank = self.labels[goal].rank;
        let (mut pending, mut seen) = (vec![start], HashSet::default());
        while let Some(place) = pending.pop() {
            let label = self.labels[place];
            if (label.surely_from..=label.rank).contains(&rank) {
                return true;
            } else if (label.at_most_from..=label.rank).contains(&rank) && seen.insert(place) {
                pending.extend(&self.direct[place]);
            }
        }
        false
    }
}

fn labels(direct: &[Vec<usize>]) -> Vec<Label> {
    let implied: HashSet<usize> = direct.iter().flatten().copied().collect();
    let (mut labels, mut is_seen) = (
        vec![Label::default(); direct.len()],
        vec![false; direct.len()],
    );
    let mut next_rank = 0;
    // From the tops of the chains, so that each chain gets one run of ranks.
    let tops = (0..direct.len()).filter(|place| !implied.contains(place));
    let mut steps: Vec<(usize, bool)> = (0..direct.len())
        .chain(tops)
        .map(|place| (place, false))
        .collect();
    while let Some((place, is_leaving)) = steps.pop() {
        if is_leaving {
            let below = direct[place]
                .iter()
                .map(|&other| labels[other].at_most_from);
            labels[place].at_most_from = below.fold(labels[place].surely_from, usize::min);
            labels[place].rank = next_rank;
            next_rank += 1;
        } else if !is_seen[place] {
            is_seen[place] = true;
            labels[place].surely_from = next_rank;
            steps.push((place, true));
            steps.extend(direct[place].iter().map(|&other| (other, false)));
        }
    }
    labels
}
