# Keeps room for 512 more players across the fleet, up to 25,600 in all.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: orrery
spec:
  fleetName: orrery
  policy:
    type: Counter
    counter:
      key: players
      bufferSize: 512
      maxCapacity: 25600
