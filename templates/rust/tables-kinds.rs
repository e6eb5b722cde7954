impl Kind {
    /// The enumerants that a word of this kind stands for: one, or for a mask each known bit,
    /// lowest first.
    pub fn enumerants_in(&'static self, word: u32) -> impl Iterator<Item = &'static Entry> {
        let is_mask = self.category == Category::BitEnum;
        let bits = (0..u32::BITS).map(|index| 1 << index).filter(move |bit| is_mask && word & bit != 0);
        bits.chain((!is_mask).then_some(word)).filter_map(|number| self.enumerants.get(number))
    }

    /// The parameters that follow a word of this kind, in the order of their encoding.
    pub fn parameters(&'static self, word: u32) -> impl Iterator<Item = &'static Operand> {
        self.enumerants_in(word).flat_map(|enumerant| enumerant.operands)
    }
}

/// Only the name, since a kind's enumerants may lead back to it.
impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
