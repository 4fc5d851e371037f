package io.dorisgraph.internal.row;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.value.Attributes;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a transaction has done to one element.
 *
 * @param before the committed version that it started from, or null if it made the element
 * @param after its own version, or null if it removed the element
 */
public record Change(
    Entity entity,
    String id,
    @Nullable ElementRow before,
    @Nullable ElementRow after,
    Author author) {

  /** Whether the stored row stays, with other properties. */
  public boolean isUpdate() {
    return before != null && after != null && after.isVersionOf(before);
  }

  public Change mapAttributes(UnaryOperator<Attributes> function) {
    if (after == null) {
      return this;
    }
    Attributes mapped = function.apply(after.attributes());
    return mapped == after.attributes()
        ? this
        : new Change(entity, id, before, after.with(mapped), author);
  }

  /** An equal one, with a {@link Attributes#copy copy} of each version's attributes. */
  public Change copy() {
    return new Change(entity, id, copy(before), copy(after), author);
  }

  /** The row that goes, if one does. An id that is removed and used again both goes and comes. */
  public Optional<ElementRow> removed() {
    return isUpdate() ? Optional.empty() : Optional.ofNullable(before);
  }

  /** The row that comes, if one does. */
  public Optional<ElementRow> added() {
    return isUpdate() ? Optional.empty() : Optional.ofNullable(after);
  }

  /** The version after, or the one before if there is none. */
  public ElementRow subject() {
    return requireNonNull(after == null ? before : after);
  }

  /** The change itself, or a removal and an addition if another element has taken the id. */
  public List<Change> steps() {
    return before == null || after == null || isUpdate()
        ? List.of(this)
        : List.of(
            new Change(entity, id, before, null, author),
            new Change(entity, id, null, after, author));
  }

  /** The keys whose properties differ between the two versions. A missing version has none. */
  public List<String> changedKeys() {
    return attributes(after).keysChangedFrom(attributes(before));
  }

  private static @Nullable ElementRow copy(@Nullable ElementRow row) {
    if (row == null) {
      return null;
    }
    Attributes attributes = row.attributes().copy();
    return row instanceof EdgeRow edge
        ? new EdgeRow(row.id(), row.label(), edge.source(), edge.target(), attributes, row.commit())
        : new VertexRow(row.id(), row.label(), attributes, row.commit());
  }

  private static Attributes attributes(@Nullable ElementRow row) {
    return row == null ? Attributes.NONE : row.attributes();
  }
}
