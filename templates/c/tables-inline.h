SPVREG_FUNCTION const SpvregTable *SpvregEnumerants(SpvregKindId kind) {
    return &SpvregKinds[kind].enumerants;
}

SPVREG_FUNCTION const SpvregEntry *SpvregEnumerant(SpvregKindId kind, unsigned int value) {
    return SpvregNumbered(SpvregEnumerants(kind), value);
}
