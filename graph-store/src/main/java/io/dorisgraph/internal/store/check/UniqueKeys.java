package io.dorisgraph.internal.store.check;

import com.google.common.collect.Lists;
import io.dorisgraph.internal.index.UniqueKey;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.store.catalog.IndexCatalog;
import io.dorisgraph.internal.store.read.ElementReader;
import io.dorisgraph.internal.store.read.JoinedLabelReader;
import io.dorisgraph.internal.store.transaction.CommitRequest;
import io.dorisgraph.internal.store.transaction.VertexLookup;
import io.dorisgraph.internal.value.JoinedLabels;
import java.util.List;
import java.util.Set;

/** Enforces the unique keys of a world, for transactions, merges, ingestion and loads. */
public record UniqueKeys(
    Tables tables, IndexCatalog catalog, ElementReader reader, JoinedLabelReader joinedLabels) {
  /** Describes each pair of vertices that these changes would give the same values. */
  public List<String> clashes(String world, List<Change> changes, VertexLookup lookup) {
    CommitRequest request = CommitRequest.of(world, changes, lookup);
    return catalog.of(world, UniqueKey.class).stream()
        .flatMap(
            index ->
                new UniqueCheck(reader, lookup, index, List.of(request)).clashes(request).stream())
        .toList();
  }

  /**
   * Refuses staged vertices, of these labels, that would break a unique key.
   *
   * @param outcome ends the message
   */
  public void verifyStaged(World world, List<String> stages, Set<String> labels, String outcome) {
    verify(world.under(Lists.transform(stages, World.StagedLayer::new)), labels, outcome);
  }

  /**
   * Refuses a state of a world in which the vertices of these labels break one of its present keys.
   */
  public void verify(World world, Set<String> labels, String outcome) {
    catalog.of(world.name(), UniqueKey.class).stream()
        .filter(
            index -> labels.stream().anyMatch(label -> JoinedLabels.includes(label, index.label())))
        .forEach(index -> verifyNew(index, world, outcome));
  }

  /** Refuses a key that the world's vertices break already. */
  public void verifyNew(UniqueKey index, World world, String outcome) {
    List<String> labels = JoinedLabels.including(index.label(), joinedLabels.read(world));
    new UniqueScan(tables, reader).verify(index, world, labels, outcome);
  }

  List<CommitCheck> checks(String world, List<CommitRequest> group) {
    CommitRequest first = group.get(0);
    return catalog.of(world, UniqueKey.class).stream()
        .<CommitCheck>map(
            index ->
                first.isLarge()
                    ? new LargeUniqueCheck(reader, first.lookup(), index)
                    : new UniqueCheck(reader, first.lookup(), index, group))
        .toList();
  }
}
