# A Home Assistant automation: "Ada is at the door", with her picture, on each
# visit. It needs pictures=true, and is written for a camera called "door".
# Paste it into a new automation's YAML editor, and put in your phone's name.
alias: Someone is at the door
mode: queued
triggers:
  - trigger: state
    entity_id: event.door_known_person
    # A camera that comes back, or a restart, is no visit.
    not_from: unavailable
    not_to: [unavailable, unknown]
actions:
  - action: notify.mobile_app_my_phone
    data:
      message: "{{ trigger.to_state.attributes.name }} is at the door"
      data:
        image: /api/image_proxy/image.door_visitor
