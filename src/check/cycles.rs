//! Finds cycles in a graph without recursion, so that a long chain cannot overflow the stack.

struct Frame {
    node: usize,
    edges_taken: usize,
    /// Frames below this one lie on a cycle that is already found.
    first_fresh: usize,
}

/// Cycles that share no node, each as its steps `(node, index of the edge taken)`.
pub fn find(edges: &[Vec<usize>]) -> Vec<Vec<(usize, usize)>> {
    let mut cycles = Vec::new();
    let mut seen = vec![false; edges.len()];
    let mut depth_of: Vec<Option<usize>> = vec![None; edges.len()];
    for root in 0..edges.len() {
        let mut stack = Vec::new();
        let mut next = Some((root, 0));
        loop {
            if let Some((node, first_fresh)) = next.take().filter(|(node, _)| !seen[*node]) {
                (seen[node], depth_of[node]) = (true, Some(stack.len()));
                stack.push(Frame {
                    node,
                    edges_taken: 0,
                    first_fresh,
                });
            }
            let Some(top) = stack.last_mut() else { break };
            let Some(&target) = edges[top.node].get(top.edges_taken) else {
                depth_of[top.node] = None;
                stack.pop();
                continue;
            };
            top.edges_taken += 1;
            match depth_of[target] {
                Some(start) if start >= top.first_fresh => {
                    let step = |frame: &Frame| (frame.node, frame.edges_taken - 1);
                    cycles.push(stack[start..].iter().map(step).collect());
                    for (depth, frame) in stack.iter_mut().enumerate().skip(start) {
                        frame.first_fresh = depth + 1;
                    }
                }
                _ => next = Some((target, top.first_fresh)),
            }
        }
    }
    cycles
}
