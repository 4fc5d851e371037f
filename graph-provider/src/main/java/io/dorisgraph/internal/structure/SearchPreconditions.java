package io.dorisgraph.internal.structure;

import com.google.common.collect.Sets;
import io.dorisgraph.access.Role;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.index.SearchIndex;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.search.SearchIndexes;
import io.dorisgraph.internal.value.Texts;
import java.util.Collections;
import java.util.Set;

/**
 * An index holds the committed present. A search of any other state is refused, never answered from
 * that.
 */
public final class SearchPreconditions {
  private SearchPreconditions() {}

  /** The indexes of the world, with every commit so far. */
  public static SearchIndexes indexes(Workspace workspace) {
    workspace.require(Role.READER);
    if (workspace.at().isPast()) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "search does not support 'asOf', since an index holds only the present; fork that point, and search the fork");
    }
    workspace.store().catchUp();
    return workspace.store().searchIndexes(workspace.name());
  }

  /** Refuses a search if the transaction has removed a vertex, or written a key that it reads. */
  public static void checkIsCommitted(
      Workspace workspace, SearchIndex index, Set<String> filtered) {
    Set<String> keys = Sets.union(filtered, Set.copyOf(index.keys()));
    for (Change change : workspace.buffer().changesSince(0)) {
      if (change.entity() == Entity.VERTEX
          && (change.removed().isPresent() || !Collections.disjoint(change.changedKeys(), keys))) {
        throw uncommitted("this transaction has changed the vertex " + Texts.quote(change.id()));
      }
    }
  }

  public static DorisGraphException uncommitted(String cause) {
    return new DorisGraphException(
        ErrorCode.INVALID_ARGUMENT,
        "search does not see uncommitted writes, and " + cause + "; commit first");
  }
}
