package io.dorisgraph.internal.store;

import com.google.common.collect.Lists;
import io.dorisgraph.internal.index.UniqueKey;
import io.dorisgraph.internal.row.Change;
import java.util.List;
import java.util.stream.LongStream;

/** Applies {@link UniqueCheck} to a {@link Proposal#isLarge large} transaction, part by part. */
record LargeUniqueCheck(ElementReader reader, IndexRules.Finder finder, UniqueKey index)
    implements Check {

  @Override
  public void verify(Proposal proposal) {
    List<Change> changes = proposal.changesTo(index.world());
    Lists.partition(changes, UniqueCheck.ROWS_PER_SEARCH).forEach(some -> verify(proposal, some));

    // Two vertices that gain the same values may be in different parts.
    long[] sorted = changes.stream().flatMapToLong(this::gained).sorted().toArray();
    for (int i = 1; i < sorted.length; i++) {
      long fingerprint = sorted[i];
      if (fingerprint == sorted[i - 1]) {
        verify(
            proposal,
            changes.stream()
                .filter(change -> gained(change).anyMatch(each -> each == fingerprint))
                .limit(UniqueCheck.ROWS_PER_SEARCH)
                .toList());
      }
    }
  }

  private void verify(Proposal whole, List<Change> some) {
    Proposal part = Proposal.of(index.world(), some);
    UniqueCheck check = new UniqueCheck(reader, finder, index, List.of(part));
    check.release(whole);
    check.verify(part);
  }

  private LongStream gained(Change change) {
    return Likeness.of(index).gainedBy(change).stream().mapToLong(Likeness.Mark::fingerprint);
  }
}
