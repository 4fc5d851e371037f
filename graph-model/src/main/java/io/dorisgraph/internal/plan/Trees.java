package io.dorisgraph.internal.plan;

import com.google.common.collect.ImmutableSet;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Walks and rebuilds the elements of a plan. The children of a record are those of its components
 * that are declared as a {@link PlanElement}, or as a list or a set of them.
 */
public final class Trees {
  /** A component of a record. */
  record Field(String name, Method accessor, boolean holdsChildren) {
    @Nullable Object of(PlanElement element) {
      try {
        return accessor.invoke(element);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(accessor.toString(), e);
      }
    }
  }

  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return Stream.of(type.getRecordComponents()).map(Trees::field).toList();
        }
      };

  private static final ClassValue<Constructor<?>> CONSTRUCTORS =
      new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
          return type.getConstructors()[0];
        }
      };

  private Trees() {}

  /** The element and all within it, each before its own children. */
  public static List<PlanElement> descendants(PlanElement root) {
    List<PlanElement> all = new ArrayList<>();
    collect(root, all);
    return all;
  }

  /** Those of the {@link #descendants} that are of one type. */
  public static <E> Stream<E> find(PlanElement root, Class<E> type) {
    return descendants(root).stream().filter(type::isInstance).map(type::cast);
  }

  /** The keys, labels and other texts that an element holds itself. */
  public static Stream<String> texts(PlanElement element) {
    return fields(element).stream()
        .flatMap(
            field ->
                field.of(element) instanceof Collection<?> members
                    ? members.stream()
                    : Stream.ofNullable(field.of(element)))
        .filter(String.class::isInstance)
        .map(String.class::cast);
  }

  /** Applies the function to every element, each after its own children. */
  @SuppressWarnings("unchecked") // The function keeps each element fit for its place.
  public static <E extends PlanElement> E transform(E root, UnaryOperator<PlanElement> function) {
    return (E) function.apply(mapChildren(root, child -> transform(child, function)));
  }

  /** The element with the function applied to its children, or itself if none of them changes. */
  @SuppressWarnings("unchecked")
  public static <E extends PlanElement> E mapChildren(
      E element, UnaryOperator<PlanElement> function) {
    List<Field> fields = fields(element);
    @Nullable Object[] values = new Object[fields.size()];
    boolean changed = false;
    for (int i = 0; i < values.length; i++) {
      Object value = fields.get(i).of(element);
      values[i] = value != null && fields.get(i).holdsChildren ? map(value, function) : value;
      changed |= values[i] != value;
    }
    try {
      return changed ? (E) CONSTRUCTORS.get(element.getClass()).newInstance(values) : element;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(element.getClass().getName(), e);
    }
  }

  static List<Field> fields(PlanElement element) {
    return FIELDS.get(element.getClass());
  }

  private static void collect(PlanElement element, List<PlanElement> all) {
    all.add(element);
    for (Field field : fields(element)) {
      Object value = field.holdsChildren ? field.of(element) : null;
      if (value instanceof Collection<?> children) {
        children.forEach(child -> collect((PlanElement) child, all));
      } else if (value instanceof PlanElement child) {
        collect(child, all);
      }
    }
  }

  private static Object map(Object value, UnaryOperator<PlanElement> function) {
    if (!(value instanceof Collection<?> children)) {
      return function.apply((PlanElement) value);
    }
    List<PlanElement> mapped = new ArrayList<>(children.size());
    boolean changed = false;
    for (Object child : children) {
      PlanElement result = function.apply((PlanElement) child);
      mapped.add(result);
      changed |= result != child;
    }
    if (!changed) {
      return value;
    }
    return value instanceof Set ? ImmutableSet.copyOf(mapped) : List.copyOf(mapped);
  }

  private static Field field(RecordComponent component) {
    Type type = component.getGenericType();
    Type held =
        type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[0] : type;
    return new Field(
        component.getName(),
        component.getAccessor(),
        held instanceof Class<?> raw && PlanElement.class.isAssignableFrom(raw));
  }
}
