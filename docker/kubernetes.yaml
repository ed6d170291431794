# Needs the image in a registry that the cluster can reach, and the API key in a secret:
#     kubectl create secret generic inkshade --from-literal=api-key="$(openssl rand -hex 24)"
apiVersion: apps/v1
kind: Deployment
metadata:
  name: inkshade
spec:
  selector:
    matchLabels: {app: inkshade}
  template:
    metadata:
      labels: {app: inkshade}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Longer than preStop and the daemon's --grace together.
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: inkshade
          image: inkshade:1.0.0
          # A deadline under the daemon's --grace of 25 s, so that a rollout cuts few jobs.
          args: [serve, --api-key-file, /etc/inkshade/api-key, --deadline, "20"]
          ports:
            - {name: http, containerPort: 8080}
          resources:
            requests: {cpu: "2", memory: 1Gi}
            # A pod starts a worker for each core of its limit, and stays within the memory.
            limits: {cpu: "2", memory: 4Gi}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          lifecycle:
            # Takes jobs until the Service has stopped sending them.
            preStop:
              exec: {command: [sleep, "5"]}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: api-key, mountPath: /etc/inkshade, readOnly: true}
      volumes:
        - name: api-key
          secret: {secretName: inkshade, defaultMode: 0440}
---
apiVersion: v1
kind: Service
metadata:
  name: inkshade
spec:
  selector: {app: inkshade}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: inkshade
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: inkshade}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
