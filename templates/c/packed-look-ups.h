static inline const SpvregRow_ *SpvregFindRow_(SpvregRange_ table, unsigned int number) {
    const SpvregRow_ *row = SpvregRows_ + table.first;
    /* Numbers rise by at least one a row. So the row is at no index above its number, and no
    ** further below that index than the number there is too high. Most tables are nearly dense. */
    unsigned int last = number < table.count ? number : table.count - 1, left;
    if (!table.count || row[last].number < number) return NULL;
    left = row[last].number - number < last ? row[last].number - number : last;
    for (row += last - left, ++left; left > 1; left -= left / 2) row += row[left / 2].number <= number ? left / 2 : 0;
    return row->number == number ? row : NULL;
}

static inline const SpvregRow_ *SpvregFindInstruction_(unsigned int opcode) {
    unsigned int common = SpvregCommonRow_(opcode);
    return common ? &SpvregRows_[common - 1] : SpvregFindRow_(SpvregInstructionRows_[0], opcode);
}
