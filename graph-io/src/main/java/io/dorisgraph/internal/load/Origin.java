package io.dorisgraph.internal.load;

/**
 * Where an element was read, as the one number that the store keeps of it. Numbers sort as the
 * files do.
 *
 * @param entry counts the entries of the file from 0. Lines would not do: one may hold many.
 * @param namesLabel whether the element's label is its own, and no default
 */
record Origin(int file, long entry, boolean namesLabel) {
  private static final int ENTRY_BITS = 40;

  static Origin of(long number) {
    return new Origin(
        (int) (number >>> (ENTRY_BITS + 1)),
        (number >>> 1) & ((1L << ENTRY_BITS) - 1),
        (number & 1) == 1);
  }

  long number() {
    return (((long) file << ENTRY_BITS | entry) << 1) | (namesLabel ? 1 : 0);
  }
}
