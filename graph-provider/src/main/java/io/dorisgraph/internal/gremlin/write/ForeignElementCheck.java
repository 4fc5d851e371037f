package io.dorisgraph.internal.gremlin.write;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.structure.Workspace;
import io.dorisgraph.internal.value.Texts;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.ConstantTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.AddEdgeStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.InjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.jspecify.annotations.Nullable;

/**
 * Refuses elements of another world, or of another time, that a Java program has put into a
 * traversal. TinkerPop's steps call an element's own methods, which would work where it came from.
 */
public final class ForeignElementCheck {
  private ForeignElementCheck() {}

  /** A traversal that only reads may compare with such elements, but not start from them. */
  public static void refuse(Traversal.Admin<?, ?> root, Workspace workspace) {
    if (root.getGraph().orElseThrow() instanceof WritingGraph) {
      check(WritingGraph.constants(root), workspace);
      for (AddEdgeStepContract<?> step :
          TraversalHelper.getStepsOfAssignableClassRecursively(AddEdgeStepContract.class, root)) {
        for (Traversal.Admin<?, ?> end : step.getLocalChildren()) {
          if (end instanceof ConstantTraversal<?, ?> constant) {
            check(constant.next(), workspace);
          }
        }
      }
    } else if (root.getStartStep() instanceof InjectStep<?> inject) {
      check(Arrays.asList(inject.getInjections()), workspace);
    }
  }

  private static void check(@Nullable Object value, Workspace workspace) {
    if (value instanceof Collection<?> members) {
      members.forEach(member -> check(member, workspace));
    } else if (value instanceof Map<?, ?> map) {
      check(map.keySet(), workspace);
      check(map.values(), workspace);
    } else if (value instanceof Path path) {
      check(path.objects(), workspace);
    } else if (value instanceof Property<?> property && property.isPresent()) {
      check(property.element(), workspace);
    } else if (value instanceof Element element && workspace.isFromElsewhere(element)) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "the element %s was read from another world or time than this traversal's; look it up here, with V(id) or E(id)"
              .formatted(Texts.quote(element.id().toString())));
    }
  }
}
