package io.dorisgraph.internal.index;

import com.google.common.collect.ImmutableMap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.StoredProperty;
import io.dorisgraph.internal.value.Texts;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the vertices whose vectors are nearest to a given one.
 *
 * @param m how many neighbours HNSW links each vector to
 * @param efConstruction among how many candidates it chooses them
 * @param readsColumn whether the key names a column of entity_common, and no property
 */
public record VectorIndex(
    String world,
    String name,
    String key,
    int dim,
    Metric metric,
    int m,
    int efConstruction,
    boolean readsColumn)
    implements SearchIndex {
  public static final String TYPE = "vector";
  public static final int MAX_DIM = 4_096;
  public static final int DEFAULT_M = 16;
  public static final int DEFAULT_EF_CONSTRUCTION = 100;

  /** The reference design's columns, with their dimensions. */
  public static final ImmutableMap<String, Integer> COLUMNS =
      ImmutableMap.of("embedding_768", 768, "embedding_1536", 1_536);

  /** Keeps each distance and product within the range of a float. */
  private static final double MAX_LENGTH = 1e18;

  @Override
  public String type() {
    return TYPE;
  }

  @Override
  public List<String> keys() {
    return readsColumn ? List.of() : List.of(key);
  }

  @Override
  public VectorIndex in(String otherWorld) {
    return new VectorIndex(otherWorld, name, key, dim, metric, m, efConstruction, readsColumn);
  }

  @Override
  public ImmutableMap<String, Object> settings() {
    return ImmutableMap.of(
        "key",
        key,
        "dim",
        dim,
        "metric",
        metric.toString(),
        "m",
        m,
        "efConstruction",
        efConstruction);
  }

  /**
   * A vertex's vector as the index holds it, or null if it has none. Refuses one that does not fit.
   */
  @CanIgnoreReturnValue
  public float @Nullable [] vectorOf(String id, Attributes attributes) {
    List<StoredProperty> properties = readsColumn ? List.of() : attributes.get(key);
    Supplier<String> subject =
        () -> "%s of the vertex %s".formatted(Texts.quote(key), Texts.quote(id));
    if (properties.size() > 1) {
      throw refusal(subject, "has " + properties.size() + " properties rather than one list");
    }
    return properties.isEmpty() ? null : convert(properties.get(0).value(), subject);
  }

  /** The same, but null for one that does not fit, as another program may have written. */
  public float @Nullable [] fitting(String id, Attributes attributes) {
    try {
      return vectorOf(id, attributes);
    } catch (DorisGraphException unfit) {
      return null;
    }
  }

  /** The value as floats, which for cosine have a length of 1. Refuses one that does not fit. */
  public float[] convert(@Nullable Object value, Supplier<String> subject) {
    if (!(value instanceof List<?> members)) {
      throw refusal(subject, "is " + Texts.quote(String.valueOf(value)) + ", which is no list");
    } else if (members.size() != dim) {
      throw refusal(subject, "has a dimension of " + members.size());
    }
    float[] vector = new float[dim];
    double squares = 0;
    int place = 0;
    for (Object member : members) {
      if (!(member instanceof Number number) || !Float.isFinite(number.floatValue())) {
        throw refusal(
            subject, "has %s at index %s".formatted(Texts.quote(String.valueOf(member)), place));
      }
      vector[place] = number.floatValue();
      squares += (double) vector[place] * vector[place];
      place++;
    }
    double length = Math.sqrt(squares);
    if (length > MAX_LENGTH) {
      throw refusal(subject, "has a length beyond " + MAX_LENGTH);
    } else if (metric == Metric.COSINE) {
      if (length == 0) {
        throw refusal(subject, "is a zero vector, which has no cosine");
      }
      for (int i = 0; i < dim; i++) {
        vector[i] = (float) (vector[i] / length);
      }
    }
    return vector;
  }

  private DorisGraphException refusal(Supplier<String> subject, String problem) {
    return new DorisGraphException(
        ErrorCode.INVALID_ARGUMENT,
        "%s %s; the index %s expects a list of %s finite numbers%s"
            .formatted(
                subject.get(),
                problem,
                Texts.quote(name),
                dim,
                metric == Metric.COSINE ? ", not all of them 0" : ""));
  }
}
