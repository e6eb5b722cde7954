SPVREG_FUNCTION SpvregImport SpvregImportOf_(SpvregMatch match, SpvregSet set, unsigned int version) {
    SpvregImport result;
    result.match = match;
    result.set = set;
    result.version = version;
    return result;
}

SPVREG_FUNCTION int SpvregEquals_(const char *text, const char *other) {
    for (; *text && *text == *other; ++text) ++other;
    return *text == *other;
}

/* Whether `text` is `stem` and then a number of at most nine digits, with no leading zero. */
SPVREG_FUNCTION int SpvregHasVersion_(const char *text, const char *stem, unsigned int *version) {
    int length;
    for (; *stem; ++text, ++stem) {
        if (*text != *stem) return 0;
    }
    *version = 0;
    for (length = 0; length < 9 && text[length] >= '0' && text[length] <= '9'; ++length) {
        *version = *version * 10u + (text[length] & 0xf);
    }
    return length > 0 && !text[length] && (text[0] != '0' || length == 1);
}
