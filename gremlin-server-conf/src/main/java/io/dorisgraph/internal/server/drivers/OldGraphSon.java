package io.dorisgraph.internal.server.drivers;

import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.Map;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.TraversalStrategyProxy;
import org.apache.tinkerpop.gremlin.structure.io.graphson.AbstractObjectDeserializer;
import org.apache.tinkerpop.shaded.jackson.core.JsonGenerator;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.databind.BeanDescription;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationConfig;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationContext;
import org.apache.tinkerpop.shaded.jackson.databind.JavaType;
import org.apache.tinkerpop.shaded.jackson.databind.JsonDeserializer;
import org.apache.tinkerpop.shaded.jackson.databind.JsonSerializer;
import org.apache.tinkerpop.shaded.jackson.databind.SerializerProvider;
import org.apache.tinkerpop.shaded.jackson.databind.deser.Deserializers;
import org.apache.tinkerpop.shaded.jackson.databind.jsontype.TypeSerializer;
import org.apache.tinkerpop.shaded.jackson.databind.module.SimpleModule;
import org.jspecify.annotations.Nullable;

/**
 * GraphSON for old drivers. Their date-time is a Date where Gremlin's is now an OffsetDateTime, and
 * they write a strategy, and so each {@code g.with()}, as nothing but its settings.
 */
final class OldGraphSon extends SimpleModule {
  private static final long serialVersionUID = 1L;

  OldGraphSon() {
    addSerializer(OffsetDateTime.class, new DateTimeAsDate());
  }

  @Override
  public void setupModule(SetupContext context) {
    super.setupModule(context);
    context.addDeserializers(
        new Deserializers.Base() {
          @Override
          public @Nullable JsonDeserializer<?> findBeanDeserializer(
              JavaType type, DeserializationConfig config, BeanDescription description) {
            if (type.hasRawClass(Date.class)) {
              return new DateAsDateTime();
            }
            return type.isTypeOrSubTypeOf(TraversalStrategy.class)
                    && !type.hasRawClass(TraversalStrategyProxy.class)
                ? new Strategy(type.getRawClass())
                : null;
          }
        });
  }

  private static final class DateTimeAsDate extends JsonSerializer<OffsetDateTime> {
    @Override
    public void serialize(OffsetDateTime value, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      provider.defaultSerializeValue(Date.from(value.toInstant()), json);
    }

    @Override
    public void serializeWithType(
        OffsetDateTime value, JsonGenerator json, SerializerProvider provider, TypeSerializer types)
        throws IOException {
      serialize(value, json, provider);
    }
  }

  private static final class DateAsDateTime extends JsonDeserializer<OffsetDateTime> {
    @Override
    public OffsetDateTime deserialize(JsonParser json, DeserializationContext context)
        throws IOException {
      return Instant.ofEpochMilli(json.getLongValue()).atOffset(ZoneOffset.UTC);
    }
  }

  @SuppressWarnings({"rawtypes", "unchecked"})
  private static final class Strategy extends AbstractObjectDeserializer<TraversalStrategyProxy> {
    private static final long serialVersionUID = 1L;

    private final Class type;

    Strategy(Class type) {
      super(TraversalStrategyProxy.class);
      this.type = type;
    }

    /** A driver that only passes for old wraps the settings, as 3.8 does. */
    @Override
    public TraversalStrategyProxy createObject(Map<String, Object> given) {
      Map settings =
          given.containsKey("fqcn") && given.get("conf") instanceof Map inner ? inner : given;
      return new TraversalStrategyProxy(type, new MapConfiguration(settings));
    }
  }
}
