package io.dorisgraph.internal.layout;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.value.Attributes;
import java.util.List;
import java.util.stream.Stream;

/**
 * The changes of one commit to one world, as what becomes of the rows that have its name. A fork
 * cannot touch a row that it inherits: it lays a row of its own over it, or a tombstone.
 */
public record Edits(World world, List<Change> changes) {
  /** A row to insert. */
  public record Write(ElementRow row, String status, Author author) {}

  /** The new versions of rows that stay in place. */
  public List<Write> updates(Entity entity) {
    return of(entity)
        .filter(this::staysInPlace)
        .map(change -> new Write(requireNonNull(change.after()), Entity.ACTIVE, change.author()))
        .toList();
  }

  /** The rows that go. Others may come under their ids. */
  public List<ElementRow> removals(Entity entity) {
    return of(entity).flatMap(change -> change.removed().stream()).filter(this::isOwn).toList();
  }

  public List<Write> insertions(Entity entity) {
    return of(entity)
        .filter(change -> !staysInPlace(change) && (change.after() != null || world.isFork()))
        .map(
            change ->
                change.after() == null
                    ? new Write(
                        requireNonNull(change.before()).with(Attributes.NONE),
                        Entity.DELETED,
                        change.author())
                    : new Write(change.after(), Entity.ACTIVE, change.author()))
        .toList();
  }

  private Stream<Change> of(Entity entity) {
    return changes.stream().filter(change -> change.entity() == entity);
  }

  private boolean staysInPlace(Change change) {
    return change.isUpdate() && isOwn(requireNonNull(change.before()));
  }

  private boolean isOwn(ElementRow row) {
    return !world.isFork() || row.commit() > world.forkPoint();
  }
}
