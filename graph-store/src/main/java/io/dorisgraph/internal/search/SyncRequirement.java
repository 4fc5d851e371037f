package io.dorisgraph.internal.search;

import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How closely a search needs a {@link LuceneIndex} to follow other programs. Times are of {@link
 * System#nanoTime}.
 *
 * @param version see {@link TableVersions}
 * @param began when the search did
 * @param ids vertices that must be read anew
 */
record SyncRequirement(Optional<String> version, long began, Demand demand, Set<String> ids) {

  /** Which comparison of all the vertices will do. */
  enum Demand {
    /** Any, or none at all. */
    NONE,
    /** One after which the next is not due yet. */
    RECENT,
    /** One that has seen each write from before the search. */
    COMPLETE
  }

  /**
   * A comparison of all the vertices.
   *
   * @param version of the tables, just before it
   * @param due until when no other follows, unless a search insists
   */
  record LastSync(Optional<String> version, long began, long due) {}

  static SyncRequirement asOfNow() {
    return new SyncRequirement(Optional.empty(), System.nanoTime(), Demand.COMPLETE, Set.of());
  }

  SyncRequirement insisting() {
    return new SyncRequirement(version, began, Demand.COMPLETE, Set.of());
  }

  SyncRequirement lenient() {
    return new SyncRequirement(version, began, Demand.NONE, ids);
  }

  SyncRequirement withChanged(Set<String> changed) {
    return new SyncRequirement(version, began, demand, changed);
  }

  /** Whether that comparison has seen each write from before the search. */
  boolean isCoveredBy(@Nullable LastSync last) {
    return last != null
        && (last.began - began > 0 || (version.isPresent() && version.equals(last.version)));
  }

  boolean accepts(@Nullable LastSync last) {
    return demand == Demand.NONE
        || isCoveredBy(last)
        || (last != null && demand == Demand.RECENT && last.due - began > 0);
  }
}
