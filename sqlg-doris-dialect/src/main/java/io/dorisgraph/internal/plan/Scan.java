package io.dorisgraph.internal.plan;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The vertices or edges of a world. It is the only way for a plan to read their tables, so that
 * none is read without a world.
 */
public record Scan(
    Entity entity,
    World world,
    Source source,
    ImmutableMap<Column, Field> fields,
    @Nullable Seek seek)
    implements TableRead {

  /** Which rows have the world's name as their world_id. */
  public enum Source {
    COMMITTED,
    STAGED,
    STAGED_WITH_TOMBSTONES
  }

  public static Scan of(Entity entity, World world, Map<Column, Field> fields) {
    return new Scan(entity, world, Source.COMMITTED, ImmutableMap.copyOf(fields), null);
  }

  @Override
  public Scan reading(Map<Column, Field> otherFields) {
    return new Scan(entity, world, source, ImmutableMap.copyOf(otherFields), seek);
  }

  @Override
  public Scan seeking(Seek key) {
    return new Scan(entity, world, source, fields, key);
  }

  public Scan in(World otherWorld, Source otherSource) {
    return new Scan(entity, otherWorld, otherSource, fields, seek);
  }

  @Override
  public List<Column> columns() {
    return fields.keySet().asList();
  }
}
