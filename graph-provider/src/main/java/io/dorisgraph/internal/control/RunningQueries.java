package io.dorisgraph.internal.control;

import io.dorisgraph.internal.context.Caller;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The requests that a server has under way on one database. */
public final class RunningQueries {
  private final Set<RunningQuery> queries = ConcurrentHashMap.newKeySet();

  public void add(RunningQuery query) {
    queries.add(query);
  }

  public void remove(RunningQuery query) {
    queries.remove(query);
  }

  /** The caller's own, or everyone's for an admin of the whole graph. The oldest comes first. */
  public List<RunningQuery> shownTo(Caller caller) {
    boolean all = caller.isAdminEverywhere();
    return queries.stream()
        .filter(query -> all || Objects.equals(query.author().user(), caller.author().user()))
        .sorted(Comparator.comparingLong(RunningQuery::arrival))
        .toList();
  }
}
