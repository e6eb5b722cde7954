/* Names for numbers, or NULL. These need no tables of entries. */
const char *SpvregInstructionName(unsigned int opcode);
const char *SpvregSetInstructionName(SpvregSet set, unsigned int opcode);
const char *SpvregEnumerantName(SpvregKindId kind, unsigned int value);
const char *SpvregKindName(SpvregKindId kind);

/* Numbers for names and aliases. For an unknown name they return 0, and store nothing. */
int SpvregInstructionNumber(const char *name, unsigned int *opcode);
int SpvregSetInstructionNumber(SpvregSet set, const char *name, unsigned int *opcode);
int SpvregEnumerantNumber(SpvregKindId kind, const char *name, unsigned int *value);

/* Writes a mask as `Lod|ConstOffset|0x40000000`, with the unknown bits last. As snprintf does, it
** writes at most `size` bytes with the final zero, and returns the length of the whole text. */
size_t SpvregFormatMask(SpvregKindId kind, unsigned int mask, char *text, size_t size);
