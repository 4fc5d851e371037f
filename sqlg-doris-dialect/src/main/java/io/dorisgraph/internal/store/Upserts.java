package io.dorisgraph.internal.store;

import com.google.common.collect.FluentIterable;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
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
final class Upserts implements Check {
  private final String world;
  private final Set<Likeness> likenesses = new HashSet<>();

  /**
   * The sorted fingerprints of the marks that transactions rely on being new. Two marks that share
   * one can only cause a needless conflict.
   */
  private final long[] claimed;

  /** For each of those, the last commit that has written it. */
  private final long[] written;

  /** Reads the rows that are newer than the oldest transaction, which the engines find at once. */
  Upserts(ElementReader reader, String world, List<Proposal> group, long lastCommit) {
    this.world = world;
    LongStream.Builder fingerprints = LongStream.builder();
    long oldest = lastCommit;
    for (Proposal proposal : group) {
      for (Likeness.Mark mark : claims(proposal)) {
        fingerprints.add(mark.fingerprint());
        likenesses.add(mark.likeness());
        oldest = Math.min(oldest, proposal.readAfter());
      }
    }
    this.claimed = fingerprints.build().toArray();
    Arrays.sort(claimed);
    this.written = new long[claimed.length];
    for (Entity entity : Entity.values()) {
      if (oldest < lastCommit && likenesses.stream().anyMatch(each -> each.entity() == entity)) {
        reader.forEachSince(reader.present(world), entity, oldest, row -> note(row, row.commit()));
      }
    }
  }

  @Override
  public void verify(Proposal proposal) {
    for (Likeness.Mark mark : claims(proposal)) {
      if (written[Arrays.binarySearch(claimed, mark.fingerprint())] > proposal.readAfter()) {
        throw Conflicts.conflict(
            "added the " + mark.likeness().entity().noun() + " that this one looked for in vain");
      }
    }
  }

  @Override
  public void admit(Proposal proposal) {
    proposal.changesTo(world).forEach(change -> note(change.after(), Long.MAX_VALUE));
  }

  private Iterable<Likeness.Mark> claims(Proposal proposal) {
    return FluentIterable.from(proposal.sought(world))
        .transformAndConcat(
            likeness ->
                FluentIterable.from(proposal.changesTo(world))
                    .transformAndConcat(change -> likeness.marks(change.added().orElse(null))));
  }

  private void note(@Nullable ElementRow row, long commit) {
    for (Likeness likeness : likenesses) {
      for (Likeness.Mark mark : likeness.marks(row)) {
        int place = Arrays.binarySearch(claimed, mark.fingerprint());
        if (place >= 0) {
          written[place] = Math.max(written[place], commit);
        }
      }
    }
  }
}
