package io.dorisgraph.internal.store.check;

import com.google.common.collect.Lists;
import io.dorisgraph.internal.index.UniqueKey;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.store.read.ElementReader;
import io.dorisgraph.internal.store.transaction.CommitRequest;
import io.dorisgraph.internal.store.transaction.MatchKey;
import io.dorisgraph.internal.store.transaction.VertexLookup;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Applies {@link UniqueCheck} to a {@link CommitRequest#isLarge large} transaction, part by part.
 */
record LargeUniqueCheck(ElementReader reader, VertexLookup lookup, UniqueKey index)
    implements CommitCheck {

  @Override
  public void verify(CommitRequest request) {
    List<Change> changes = request.changesTo(index.world());
    Lists.partition(changes, UniqueCheck.ROWS_PER_SEARCH).forEach(some -> verify(request, some));

    // Two vertices that gain the same values may be in different parts.
    long[] sorted = changes.stream().flatMapToLong(this::gained).sorted().toArray();
    for (int i = 1; i < sorted.length; i++) {
      long fingerprint = sorted[i];
      if (fingerprint == sorted[i - 1]) {
        verify(
            request,
            changes.stream()
                .filter(change -> gained(change).anyMatch(each -> each == fingerprint))
                .limit(UniqueCheck.ROWS_PER_SEARCH)
                .toList());
      }
    }
  }

  private void verify(CommitRequest whole, List<Change> some) {
    CommitRequest part = CommitRequest.of(index.world(), some, lookup);
    UniqueCheck check = new UniqueCheck(reader, lookup, index, List.of(part));
    check.release(whole);
    check.verify(part);
  }

  private LongStream gained(Change change) {
    return MatchKey.of(index).gainedBy(change).stream().mapToLong(MatchKey.Value::fingerprint);
  }
}
