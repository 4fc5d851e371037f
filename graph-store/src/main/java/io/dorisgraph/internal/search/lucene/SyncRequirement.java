package io.dorisgraph.internal.search.lucene;

import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How closely a search needs a {@link LuceneIndex} to follow other programs. Times are of {@link
 * System#nanoTime}.
 *
 * @param version see {@code TableVersions}
 * @param began when the search did
 * @param ids vertices that must be read again
 */
public record SyncRequirement(
    Optional<String> version, long began, Demand demand, Set<String> ids) {

  /** Which sync of all the vertices will do. */
  public enum Demand {
    /** Any, or none at all. */
    NONE,
    /** One after which the next is not due yet. */
    RECENT,
    /** One that has seen each write from before the search. */
    COMPLETE
  }

  /**
   * A sync of all the vertices.
   *
   * @param version of the tables, just before it
   * @param due until when no other follows, unless a search insists
   */
  record LastSync(Optional<String> version, long began, long due) {}

  static SyncRequirement asOfNow() {
    return new SyncRequirement(Optional.empty(), System.nanoTime(), Demand.COMPLETE, Set.of());
  }

  public SyncRequirement insisting() {
    return new SyncRequirement(version, began, Demand.COMPLETE, Set.of());
  }

  SyncRequirement lenient() {
    return new SyncRequirement(version, began, Demand.NONE, ids);
  }

  public SyncRequirement withChanged(Set<String> changed) {
    return new SyncRequirement(version, began, demand, changed);
  }

  /** Whether that sync has seen each write from before the search. */
  public boolean isCoveredBy(@Nullable LastSync last) {
    return last != null
        && (last.began - began > 0 || (version.isPresent() && version.equals(last.version)));
  }

  boolean accepts(@Nullable LastSync last) {
    return demand == Demand.NONE
        || isCoveredBy(last)
        || (last != null && demand == Demand.RECENT && last.due - began > 0);
  }
}
