package io.dorisgraph.internal.source;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.lowering.shape.PropertyColumns;
import io.dorisgraph.internal.metadata.KeySummary;
import io.dorisgraph.internal.metadata.PathView;
import io.dorisgraph.internal.metadata.StorageTraits;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.Scan;
import io.dorisgraph.internal.sql.plan.ViewScan;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.value.Kind;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One world in entity_common and entity_edge, with properties in JSON.
 *
 * @param views those that may be read, each of which has been built
 */
public record SharedTables(
    World world, KeySummary summary, StorageTraits traits, List<PathView> views)
    implements GraphSource {
  @Override
  public Relation elements(Entity entity, Map<Column, Field> fields) {
    return Scan.of(entity, world, fields);
  }

  @Override
  public Relation view(String name, Map<Column, Field> fields, Column bulk) {
    PathView view =
        views.stream().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
    return new ViewScan(
        requireNonNull(view.build()).table(), ImmutableMap.copyOf(fields), bulk, null);
  }

  @Override
  public PropertyReader property(Entity entity, PropertyColumns columns, String key) {
    boolean inline = world.layers().stream().anyMatch(World.InlineLayer.class::isInstance);
    return new JsonProperty(columns, key, kinds(entity, key), traits, inline);
  }

  @Override
  public boolean hasOpenSchema() {
    return traits.shared();
  }

  @Override
  public List<String> keys(Entity entity) {
    return summary.keys(entity);
  }

  @Override
  public Set<Kind> kinds(Entity entity, String key) {
    return summary.kinds(entity, key);
  }

  @Override
  public boolean hasWideNames(Entity entity) {
    return summary.hasWideNames(entity);
  }

  @Override
  public boolean canAssume() {
    return traits.canAssume();
  }

  public SharedTables with(List<PathView> otherViews) {
    return new SharedTables(world, summary, traits, otherViews);
  }
}
