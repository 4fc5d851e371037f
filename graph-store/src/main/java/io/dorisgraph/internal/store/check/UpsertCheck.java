package io.dorisgraph.internal.store.check;

import com.google.common.collect.FluentIterable;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.store.read.ElementReader;
import io.dorisgraph.internal.store.transaction.CommitRequest;
import io.dorisgraph.internal.store.transaction.MatchKey;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a transaction that has added an element because it found none like it, if another has
 * added such a one since. Run again, it finds that one.
 */
final class UpsertCheck implements CommitCheck {
  private final String world;
  private final Set<MatchKey> matchKeys = new HashSet<>();

  /**
   * The sorted fingerprints of the key values that transactions rely on being new. Two key values
   * that share one can only cause a needless conflict.
   */
  private final long[] claimed;

  /** For each of those, the last commit that has written it. */
  private final long[] written;

  /** Reads the rows that are newer than the oldest transaction, which the engines find at once. */
  UpsertCheck(ElementReader reader, String world, List<CommitRequest> group, long lastCommit) {
    this.world = world;
    LongStream.Builder fingerprints = LongStream.builder();
    long oldest = lastCommit;
    for (CommitRequest request : group) {
      for (MatchKey.Value keyValue : claims(request)) {
        fingerprints.add(keyValue.fingerprint());
        matchKeys.add(keyValue.matchKey());
        oldest = Math.min(oldest, request.readAfter());
      }
    }
    this.claimed = fingerprints.build().toArray();
    Arrays.sort(claimed);
    this.written = new long[claimed.length];
    for (Entity entity : Entity.values()) {
      if (oldest < lastCommit && matchKeys.stream().anyMatch(each -> each.entity() == entity)) {
        reader.forEachSince(reader.present(world), entity, oldest, row -> note(row, row.commit()));
      }
    }
  }

  @Override
  public void verify(CommitRequest request) {
    for (MatchKey.Value keyValue : claims(request)) {
      if (written[Arrays.binarySearch(claimed, keyValue.fingerprint())] > request.readAfter()) {
        throw ConflictCheck.conflict(
            "added the "
                + keyValue.matchKey().entity().noun()
                + " that this one looked for in vain");
      }
    }
  }

  @Override
  public void admit(CommitRequest request) {
    request.changesTo(world).forEach(change -> note(change.after(), Long.MAX_VALUE));
  }

  private Iterable<MatchKey.Value> claims(CommitRequest request) {
    return FluentIterable.from(request.sought(world))
        .transformAndConcat(
            matchKey ->
                FluentIterable.from(request.changesTo(world))
                    .transformAndConcat(change -> matchKey.valuesOf(change.added().orElse(null))));
  }

  private void note(@Nullable ElementRow row, long commit) {
    for (MatchKey matchKey : matchKeys) {
      for (MatchKey.Value keyValue : matchKey.valuesOf(row)) {
        int place = Arrays.binarySearch(claimed, keyValue.fingerprint());
        if (place >= 0) {
          written[place] = Math.max(written[place], commit);
        }
      }
    }
  }
}
