package io.dorisgraph.internal.structure;

import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.store.transaction.Buffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.structure.Direction;

/**
 * Follows a small traversal through the {@link ElementCache} and collects its rows. It gives up
 * once SQL would be faster.
 */
public final class CacheWalk {
  private static final int MAX_ROWS = 5_000;
  private static final int MAX_FETCHED_IDS = 2_000;
  private static final long MAX_FETCHED_BYTES = 4 << 20;

  private final Workspace workspace;
  private final ElementCache cache;
  private final boolean fetches;

  private final Map<Prefetcher.Key, Prefetcher.Fetched> found = new HashMap<>();
  private int rows;

  CacheWalk(Workspace workspace, boolean fetches) {
    this.workspace = workspace;
    this.cache = workspace.prefetcher().elementCache();
    this.fetches = fetches;
  }

  public boolean hasVertices(Collection<String> ids) {
    return ids.isEmpty()
        || visit(
            new Prefetcher.Lookup(workspace.at(), Entity.VERTEX, Field.ID, Set.of()),
            ids,
            row -> {});
  }

  /** Gives each edge at the vertices with the id of its far end, and says whether that was all. */
  public boolean forEachEdge(
      Collection<String> vertices,
      Direction direction,
      String[] labels,
      BiConsumer<EdgeRow, String> action) {
    if (vertices.isEmpty()) {
      return true;
    }
    Buffer buffer = workspace.buffer();
    Set<String> wanted = IncidentEdges.wanted(labels);
    for (Field end : IncidentEdges.ends(direction)) {
      Consumer<ElementRow> reach = row -> action.accept((EdgeRow) row, ((EdgeRow) row).farId(end));
      if (!visit(
          new Prefetcher.Lookup(workspace.at(), Entity.EDGE, end, wanted), vertices, reach)) {
        return false;
      } else if (buffer.writes() > 0) {
        vertices.stream()
            .flatMap(id -> buffer.addedEdges(end, id).stream())
            .filter(edge -> wanted.isEmpty() || wanted.contains(edge.label()))
            .forEach(reach);
      }
    }
    return true;
  }

  /** What the walk has found, unless a commit has come between two of its reads. */
  Optional<PinnedRows> hold() {
    List<Map.Entry<String, Long>> moments = new ArrayList<>(found.size());
    found.forEach((key, fetched) -> moments.add(Map.entry(key.id(), fetched.moment())));
    return workspace.store().clock().showOneCommit(moments, workspace.transaction().request())
        ? Optional.of(new PinnedRows(workspace, found))
        : Optional.empty();
  }

  private boolean visit(
      Prefetcher.Lookup lookup, Collection<String> ids, Consumer<ElementRow> action) {
    Buffer buffer = workspace.buffer();
    List<String> missing = new ArrayList<>();
    for (String id : ids) {
      Change own = buffer.get(Entity.VERTEX, id);
      if (own != null && own.before() == null) {
        continue;
      }
      Prefetcher.Key key = new Prefetcher.Key(lookup, id);
      Prefetcher.Fetched held =
          found.containsKey(key)
              ? found.get(key)
              : cache.get(key, workspace.transaction().request());
      if (held == null && fetches) {
        missing.add(id);
      } else if (held == null || !take(key, held, action)) {
        return false;
      }
    }
    if (missing.isEmpty()) {
      return true;
    } else if (missing.size() > MAX_FETCHED_IDS || !mayCombine(found.size() + missing.size())) {
      return false;
    }
    Map<String, Prefetcher.Fetched> fetched =
        workspace.prefetcher().load(lookup, missing, MAX_FETCHED_BYTES);
    return !fetched.isEmpty()
        && fetched.entrySet().stream()
            .allMatch(
                entry -> {
                  Prefetcher.Key key = new Prefetcher.Key(lookup, entry.getKey());
                  return take(key, entry.getValue(), action) && cache.offer(key, entry.getValue());
                });
  }

  private boolean take(
      Prefetcher.Key key, Prefetcher.Fetched fetched, Consumer<ElementRow> action) {
    found.put(key, fetched);
    fetched.rows().forEach(action);
    rows += fetched.rows().size();
    return rows <= MAX_ROWS && mayCombine(found.size());
  }

  /** Nothing tells whether another program has written between two reads. */
  private boolean mayCombine(int reads) {
    return reads < 2 || workspace.store().writers().logsEveryWrite();
  }
}
