package io.dorisgraph.internal.structure;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.value.Ids;
import io.dorisgraph.internal.value.Texts;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;

/** Where the graph differs from TinkerPop's defaults. Public, since TinkerPop reflects on it. */
public final class DorisFeatures implements Graph.Features {
  private final VertexProperty.Cardinality cardinality;

  private DorisFeatures(VertexProperty.Cardinality cardinality) {
    this.cardinality = cardinality;
  }

  /** Takes the name of the cardinality of writes that name none. */
  public static DorisFeatures of(String cardinality) {
    return new DorisFeatures(
        Enums.getIfPresent(VertexProperty.Cardinality.class, Ascii.toLowerCase(cardinality.strip()))
            .toJavaUtil()
            .orElseThrow(
                () ->
                    new DorisGraphException(
                        ErrorCode.INVALID_ARGUMENT,
                        "there is no cardinality "
                            + Texts.quote(cardinality)
                            + "; use single, list or set")));
  }

  @Override
  public GraphFeatures graph() {
    return new OfGraph();
  }

  @Override
  public VertexFeatures vertex() {
    return new OfVertex();
  }

  @Override
  public EdgeFeatures edge() {
    return new OfEdge();
  }

  @Override
  public String toString() {
    return StringFactory.featureString(this);
  }

  /** Of arrays only bytes are stored, and no Java serialization is. */
  public interface StoredTypes extends DataTypeFeatures {
    @Override
    default boolean supportsBooleanArrayValues() {
      return false;
    }

    @Override
    default boolean supportsDoubleArrayValues() {
      return false;
    }

    @Override
    default boolean supportsFloatArrayValues() {
      return false;
    }

    @Override
    default boolean supportsIntegerArrayValues() {
      return false;
    }

    @Override
    default boolean supportsLongArrayValues() {
      return false;
    }

    @Override
    default boolean supportsStringArrayValues() {
      return false;
    }

    @Override
    default boolean supportsSerializableValues() {
      return false;
    }
  }

  /** Ids are strings, though numbers and UUIDs are taken for theirs. */
  public interface StringIds extends ElementFeatures {
    @Override
    default boolean supportsNumericIds() {
      return false;
    }

    @Override
    default boolean supportsUuidIds() {
      return false;
    }

    @Override
    default boolean supportsCustomIds() {
      return false;
    }

    @Override
    default boolean supportsAnyIds() {
      return false;
    }

    @Override
    default boolean willAllowId(Object id) {
      return Ids.isAllowed(id);
    }
  }

  /** The features of the graph as a whole. */
  public static final class OfGraph implements GraphFeatures {
    @Override
    public boolean supportsComputer() {
      return false;
    }

    @Override
    public boolean supportsConcurrentAccess() {
      return false;
    }

    @Override
    public boolean supportsThreadedTransactions() {
      return false;
    }

    @Override
    public boolean supportsServiceCall() {
      return true;
    }

    @Override
    public VariableFeatures variables() {
      return new OfValues();
    }
  }

  /** The features of vertices. */
  public final class OfVertex implements VertexFeatures, StringIds {
    @Override
    public VertexProperty.Cardinality getCardinality(String key) {
      return cardinality;
    }

    @Override
    public VertexPropertyFeatures properties() {
      return new OfVertexProperty();
    }
  }

  /** The features of edges. */
  public static final class OfEdge implements EdgeFeatures, StringIds {
    @Override
    public EdgePropertyFeatures properties() {
      return new OfValues();
    }
  }

  /** The features of variables and of the properties of edges. */
  public static final class OfValues
      implements VariableFeatures, EdgePropertyFeatures, StoredTypes {}

  /** The features of vertex properties. */
  public static final class OfVertexProperty implements VertexPropertyFeatures, StoredTypes {
    @Override
    public boolean supportsNumericIds() {
      return false;
    }

    @Override
    public boolean supportsUuidIds() {
      return false;
    }

    @Override
    public boolean supportsCustomIds() {
      return false;
    }

    @Override
    public boolean supportsAnyIds() {
      return false;
    }

    @Override
    public boolean willAllowId(Object id) {
      return Ids.isAllowed(id);
    }
  }
}
