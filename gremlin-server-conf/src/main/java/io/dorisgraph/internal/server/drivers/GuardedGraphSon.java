package io.dorisgraph.internal.server.drivers;

import io.dorisgraph.internal.language.ClassNames;
import java.io.IOException;
import java.util.Map;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.TraversalStrategyProxy;
import org.apache.tinkerpop.gremlin.structure.io.graphson.AbstractObjectDeserializer;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationContext;
import org.apache.tinkerpop.shaded.jackson.databind.JavaType;
import org.apache.tinkerpop.shaded.jackson.databind.JsonDeserializer;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.apache.tinkerpop.shaded.jackson.databind.cfg.MapperConfig;
import org.apache.tinkerpop.shaded.jackson.databind.jsontype.PolymorphicTypeValidator;
import org.apache.tinkerpop.shaded.jackson.databind.module.SimpleModule;

/** Has GraphSON read only the classes which a request may name. */
@SuppressWarnings({"rawtypes", "unchecked"})
final class GuardedGraphSon {
  private GuardedGraphSon() {}

  static void installIn(ObjectMapper mapper) {
    mapper.registerModule(
        new SimpleModule(GuardedGraphSon.class.getName())
            .addDeserializer(Class.class, new ClassByName())
            .addDeserializer(TraversalStrategyProxy.class, new StrategyByName()));
    mapper.setPolymorphicTypeValidator(new PlainValues());
  }

  private static final class ClassByName extends JsonDeserializer<Class> {
    @Override
    public Class deserialize(JsonParser json, DeserializationContext context) throws IOException {
      return ClassNames.resolve(json.getText());
    }
  }

  private static final class StrategyByName
      extends AbstractObjectDeserializer<TraversalStrategyProxy> {
    private static final long serialVersionUID = 1L;

    StrategyByName() {
      super(TraversalStrategyProxy.class);
    }

    @Override
    public TraversalStrategyProxy createObject(Map<String, Object> given) {
      Class<?> type = ClassNames.strategy(String.valueOf(given.get("fqcn")));
      MapConfiguration settings = new MapConfiguration((Map) given.getOrDefault("conf", Map.of()));
      settings.setTrimmingDisabled(true);
      return new TraversalStrategyProxy(type, settings);
    }
  }

  /** For GraphSON 1, should the settings list it. There any value may name its class. */
  private static final class PlainValues extends PolymorphicTypeValidator.Base {
    private static final long serialVersionUID = 1L;

    @Override
    public Validity validateSubClassName(MapperConfig<?> config, JavaType base, String name) {
      return name.equals(RequestMessage.class.getName())
              || name.matches("java\\.(lang|math|time|util)\\.[\\w$]+")
          ? Validity.ALLOWED
          : Validity.DENIED;
    }
  }
}
